/* What tests of scenes share. */
#pragma once

#include "collision/scene/diagnostic.h"
#include "tests/support.h"

/* The codes and lines of a list: "parse-error:3 protrudes:1". The string lives until the program ends. */
const char *summarize (const CsDiagnostics *diagnostics);
