#include <celfuse/celfuse.h>

#include <stdio.h>

int main(void) {
    puts("celfuse " CEL_VERSION);
    return 0;
}
