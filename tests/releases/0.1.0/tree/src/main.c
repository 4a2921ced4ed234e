#include <app/kiln.h>
#include <stdio.h>
