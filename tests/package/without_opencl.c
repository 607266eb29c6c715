// A game on a machine with no OpenCL. It prints why, and succeeds if the rest of the library works.
#include <celfuse/celfuse.h>

#include <stdio.h>
#include <string.h>

int main(void) {
    cel_error creating, listing;
    cel_context *context = NULL;
    int count = -1;
    if (cel_context_create(NULL, &context, &creating) != CEL_ERROR_NO_DEVICE || context)
        return 1;
    if (cel_list_devices(NULL, 0, &count, &listing) != CEL_ERROR_NO_DEVICE || count != 0 ||
        strcmp(creating.message, listing.message) != 0)
        return 2;
    puts(creating.message);

    cel_style *style = NULL;
    bool works = cel_style_load("classic", &style, NULL) == CEL_OK &&
                 cel_style_save(style, "saved.ini", NULL) == CEL_OK;
    cel_style_destroy(&style);
    return works ? 0 : 3;
}
