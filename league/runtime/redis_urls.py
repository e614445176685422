"""One REDIS_URL, as the cache and as Celery each want it."""

from urllib.parse import parse_qsl, urlencode, urlsplit

SOCKETS = ("unix", "socket", "redis+socket")


def for_cache_and_broker(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    query, where = dict(parse_qsl(parts.query)), parts.netloc + parts.path

    def spelt(scheme: str, **more: str) -> str:
        return f"{scheme}://{where}?{urlencode(query | more, safe='/')}"

    if parts.scheme in SOCKETS:
        number = query.pop("virtual_host", query.pop("db", "0"))
        return spelt("unix", db=number), spelt("redis+socket", virtual_host=number)
    if parts.scheme == "rediss":
        # Told nothing, Celery would take any certificate. It also knows spellings that the cache doesn't.
        checks = query.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        url = spelt("rediss", ssl_cert_reqs=checks)
    return url, url
