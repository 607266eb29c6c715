// Passes TEST_LLVM_OPTIONS, separated by spaces, to the LLVM inside PoCL, which has no way of its
// own to take them. Other drivers are left alone.
#include "layer.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 32 };

void layer_tune_compiler(void) {
    const char *options = getenv("TEST_LLVM_OPTIONS");
    void *pocl = options ? dlopen("libpocl.so.2", RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *address = pocl ? dlsym(pocl, "LLVMParseCommandLineOptions") : NULL;
    if (!address)
        return;
    void (*parse)(int count, const char *const *words, const char *overview);
    memcpy(&parse, &address, sizeof parse);

    static char text[1024];
    snprintf(text, sizeof text, "test %s", options);
    const char *words[MAX_WORDS];
    int count = 0;
    for (char *rest = text, *word; count < MAX_WORDS && (word = strtok_r(rest, " ", &rest));)
        words[count++] = word;
    parse(count, words, "");
}
