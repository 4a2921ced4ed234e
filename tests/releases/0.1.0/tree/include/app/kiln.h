#pragma once
#include "clay.h"
#ifdef GLAZED
#include "glaze.h"
#endif
