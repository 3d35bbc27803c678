/* The options of the writer of Bevy scenes. */
#pragma once

/* Write only the types that Bevy and Avian know. */
#define CS_BEVY_AVIAN "avian"
