// drop_file WINDOW URI: drops a file on an X window by the XDND protocol, as a file manager would.
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

enum { XDND_VERSION = 5 };

static void send_message(Display *display, Window target, const char *type, const long data[5]) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = target,
                                .message_type = XInternAtom(display, type, False),
                                .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void answer(Display *display, const XSelectionRequestEvent *request, const char *uri) {
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)uri, (int)strlen(uri));
    XEvent event = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property}};
    XSendEvent(display, request->requestor, False, NoEventMask, &event);
}

int main(int argc, char **argv) {
    Display *display = argc == 3 ? XOpenDisplay(NULL) : NULL;
    if (!display)
        return EXIT_FAILURE;
    Window target = strtoul(argv[1], NULL, 0);
    Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
    long uri_list = (long)XInternAtom(display, "text/uri-list", False);
    send_message(display, target, "XdndEnter",
                 (long[5]){(long)source, XDND_VERSION << 24, uri_list});
    send_message(display, target, "XdndDrop", (long[5]){(long)source});
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest)
            answer(display, &event.xselectionrequest, argv[2]);
    } while (event.type != ClientMessage); // XdndFinished
    XCloseDisplay(display);
    return EXIT_SUCCESS;
}
