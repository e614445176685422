; build.py defines FILES, VERSION and SETUP.
; The program goes in %LOCALAPPDATA%\Programs\Upcard. Its data is in %LOCALAPPDATA%\upcard, which nothing here touches.

Target amd64-unicode
SetCompressor zlib
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
Name "Upcard"
OutFile "${SETUP}"
BrandingText "Upcard ${VERSION}"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define HOME "$LOCALAPPDATA\Programs\Upcard"
!define PYTHON "$INSTDIR\python\pythonw.exe"
; -I keeps out any other Python's settings and libraries.
!define START "-I -m league.desktop"
!define ICON "python\Lib\site-packages\league\desktop\upcard.ico"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Upcard"

!define MUI_ICON "${FILES}\${ICON}"
!define MUI_UNICON "${FILES}\${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "side.bmp"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TITLE "$(Installed)"
!define MUI_FINISHPAGE_TEXT "$(HowToStart)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "$(StartNow)"
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE WaitForQuit
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE un.WaitForQuit
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses between these.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SpanishInternational

!macro Words name english spanish
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SPANISHINTERNATIONAL} "${spanish}"
!macroend
!insertmacro Words Welcome \
  "Upcard runs Euchre tournaments and leagues from this computer.$\n$\nInstalling it needs no internet. If you already have Upcard, your players and results are kept.$\n$\nClick Install." \
  "Upcard organiza torneos y ligas de Euchre desde esta computadora.$\n$\nPara instalarlo no hace falta internet. Si ya tiene Upcard, sus jugadores y resultados se conservan.$\n$\nPulse Instalar."
!insertmacro Words Installed "Upcard is installed" "Upcard está instalado"
!insertmacro Words HowToStart \
  "To start it, double-click the green Upcard icon on your desktop. It is in the Start menu too." \
  "Para iniciarlo, haga doble clic en el icono verde de Upcard del escritorio. También está en el menú Inicio."
!insertmacro Words StartNow "Start Upcard now" "Iniciar Upcard ahora"
!insertmacro Words Forgot "Upcard - forgotten password" "Upcard - contraseña olvidada"
!insertmacro Words Running \
  "Upcard is running. Click Quit Upcard in its small window, and then click Retry here." \
  "Upcard está en marcha. Pulse Salir de Upcard en su ventana pequeña y después pulse Reintentar aquí."
!insertmacro Words DataStays \
  "This removes the program. Your players, results and backups stay on this computer, and are there if you install Upcard again." \
  "Esto quita el programa. Sus jugadores, resultados y copias de seguridad se quedan en esta computadora, y ahí estarán si vuelve a instalar Upcard."
!insertmacro Words TooOld "Upcard needs Windows 10 or newer." "Upcard necesita Windows 10 o posterior."

!macro Shared un
  ; A round may be under way, so the organizer quits Upcard, not we. Windows lets nobody write to a running program.
  Function ${un}WaitForQuit
    ${DoWhile} ${FileExists} "${PYTHON}"
      ClearErrors
      FileOpen $0 "${PYTHON}" a
      ${IfNot} ${Errors}
        FileClose $0
        ${Break}
      ${EndIf}
      MessageBox MB_RETRYCANCEL|MB_ICONINFORMATION "$(Running)" /SD IDCANCEL IDRETRY +2
      Abort
    ${Loop}
  FunctionEnd

  ; An upgrade starts with this too, for a module left over from another version could still be imported.
  Function ${un}RemoveProgram
    Call ${un}WaitForQuit
    SetDetailsPrint none
    RMDir /r "$INSTDIR\python"
    RMDir /r "$SMPROGRAMS\Upcard"
  FunctionEnd
!macroend
!insertmacro Shared ""
!insertmacro Shared "un."

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
  StrCpy $INSTDIR "${HOME}"
FunctionEnd

Function un.onInit
  StrCpy $INSTDIR "${HOME}"
FunctionEnd

Function Start
  Exec '"${PYTHON}" ${START}'
FunctionEnd

Section
  Call RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  CreateDirectory "$SMPROGRAMS\Upcard"
  CreateShortcut "$DESKTOP\Upcard.lnk" "${PYTHON}" "${START}" "$INSTDIR\${ICON}"
  CreateShortcut "$SMPROGRAMS\Upcard\Upcard.lnk" "${PYTHON}" "${START}" "$INSTDIR\${ICON}"
  CreateShortcut "$SMPROGRAMS\Upcard\$(Forgot).lnk" "${PYTHON}" "${START} --reset-password" "$INSTDIR\${ICON}"

  WriteRegStr HKCU "${LISTING}" DisplayName "Upcard"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\${ICON}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  Call un.RemoveProgram
  Delete "$DESKTOP\Upcard.lnk"
  Delete "$INSTDIR\Licences.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
