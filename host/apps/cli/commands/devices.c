#include "cli/commands/commands.h"
#include "cli/options/command_line.h"
#include "glkit/glkit.h"

#include <stdio.h>
#include <stdlib.h>

static void print_heading(const char *name, const cel_device_info *device, bool is_default) {
    static const char *const types[] = {
        [CEL_DEVICE_CPU] = "cpu", [CEL_DEVICE_GPU] = "gpu", [CEL_DEVICE_OTHER] = "other"};
    printf("%s  %s  %s%s\n", name, types[device->type], device->name,
           is_default ? "  (default)" : "");
    printf("   %s, driver %s\n", device->platform, device->driver);
}

static void print_opencl_device(int index, const cel_device_info *device) {
    char wish[16];
    snprintf(wish, sizeof wish, "%d", index);
    print_heading(wish, device, device->is_default);
    printf("   %d compute units at %d MHz, %.1f GiB, %.0f KiB local; images: %s; GL sharing: %s\n",
           device->compute_units, device->clock_mhz, (double)device->global_memory / 0x1p30,
           (double)device->local_memory / 1024, device->images ? "yes" : "no",
           device->gl_sharing ? "yes" : "no");
    cel_error unfit;
    if (cel_check_device(wish, &unfit) != CEL_OK)
        printf("   unusable: %s\n", unfit.message);
}

static cel_status list_opencl(cel_error *error) {
    cel_device_info devices[64];
    int count = 0;
    TRY(cel_list_devices(devices, COUNT_OF(devices), &count, error));
    for (int i = 0; i < count && i < COUNT_OF(devices); i++)
        print_opencl_device(i, &devices[i]);
    return CEL_OK;
}

static cel_status list_gl(cel_error *error) {
    Headless gl = {0};
    cel_context *context = NULL;
    cel_status status =
        any_context_open(&(cel_context_desc){.device = GL_DEVICE}, &gl, &context, error);
    if (status == CEL_OK) {
        const cel_device_info *device = cel_context_device(context);
        print_heading(GL_DEVICE, device, cel_check_device(NULL, NULL) != CEL_OK);
        printf("   compute shaders, %.0f KiB local\n", (double)device->local_memory / 1024);
    }
    any_context_close(&gl, &context);
    return status;
}

int command_devices(int argc, char **argv) {
    CommandLine line = {.usage = "",
                        .about = "Lists the OpenCL devices, and OpenGL's compute shaders as gl.\n"
                                 "--device takes an index, a type, part of a name, or gl."};
    if (!options_parse(&line, argc, argv))
        return line.exit_status;
    cel_error opencl = {0}, opengl = {0};
    list_opencl(&opencl);
    list_gl(&opengl);
    if (opencl.status && opengl.status) {
        error_set(&opencl, opencl.status, "%s; and %s", opencl.message, opengl.message);
        return report_failure(&opencl);
    }
    if (opencl.status || opengl.status)
        printf("%s\n", opencl.status ? opencl.message : opengl.message);
    return EXIT_SUCCESS;
}
