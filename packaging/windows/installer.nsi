; Installs for the one user, so no administrator is needed. build-package defines VERSION, BUILD and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

Name Colliderscope
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Colliderscope"

!define PROGRAM "$INSTDIR\bin\colliderscope.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Colliderscope.File"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Colliderscope"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${BUILD}/src/platform/colliderscope.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German

; It joins each type's "Open with" list, and so takes none away from Studio or an LDraw editor.
!macro ForEachSuffix ACTION
  !insertmacro ${ACTION} .col
  !insertmacro ${ACTION} .conn
  !insertmacro ${ACTION} .dat
  !insertmacro ${ACTION} .ldr
  !insertmacro ${ACTION} .mpd
  !insertmacro ${ACTION} .io
  !insertmacro ${ACTION} .ase
  !insertmacro ${ACTION} .3do
!macroend

!macro AddSuffix SUFFIX
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

!macro RemoveSuffix SUFFIX
  DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}"
!macroend

; Tells Explorer that the file types have changed.
!macro Announce
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

LangString IS_RUNNING ${LANG_ENGLISH} "Colliderscope is running. Close it, and try again."
LangString IS_RUNNING ${LANG_GERMAN} "Colliderscope läuft noch. Beenden Sie es und versuchen Sie es erneut."

; The file of a running program cannot be opened for writing, and neither replaced nor deleted.
!macro RefuseIfRunning NAME
  ${DoWhile} ${FileExists} "$INSTDIR\bin\${NAME}"
    ClearErrors
    FileOpen $0 "$INSTDIR\bin\${NAME}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IS_RUNNING)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Abort "$(IS_RUNNING)"
    ${EndIf}
  ${Loop}
!macroend

!macro RefuseIfAnyRuns
  !insertmacro RefuseIfRunning colliderscope.exe
  !insertmacro RefuseIfRunning colliderscope-cli.exe
!macroend

Section
  !insertmacro RefuseIfAnyRuns
  SetOutPath $INSTDIR
  File /r "${BUILD}/Colliderscope/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut /NoWorkingDir "$SMPROGRAMS\Colliderscope.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro ForEachSuffix AddSuffix
  !insertmacro Announce

  WriteRegStr HKCU "${UNINSTALL}" DisplayName Colliderscope
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RefuseIfAnyRuns
  !include "${BUILD}/remove.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Colliderscope.lnk"

  !insertmacro ForEachSuffix RemoveSuffix
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro Announce
SectionEnd
