/* The options of NutshellEngine's reader, as names for CsFormatOptions. */
#pragma once

/* Read an .ntsn as the engine did before February 2024. */
#define CS_NUTSHELL_OLDER "older"
