/* Ctrl+C and its like wait for the files that are being written, so that no temporary file is left behind. */
#pragma once

/* Installs the handlers of SIGINT, SIGTERM and SIGHUP. The signal still ends the program. */
void cs_interrupt_init (void);

/* Put these around a write. Any number of threads may be between them, and they may be nested. */
void cs_interrupt_hold (void);
void cs_interrupt_release (void);
