#pragma once
#include "kiln.h"
