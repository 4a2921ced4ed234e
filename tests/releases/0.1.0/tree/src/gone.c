#include <app/clay.h>
