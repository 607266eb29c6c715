#include "bench/report/chart.h"

#include <math.h>

enum { WIDTH = 880, HEIGHT = 400, LEFT = 64, RIGHT = WIDTH - 16, TOP = 12, BOTTOM = HEIGHT - 48 };

#define MARGIN 1.25  // the axes reach this factor past the outermost points
#define EXTREME 1e12 // no measurement is this large, or this many times smaller than 1

static void widen(Axis *axis, double value) {
    axis->low = axis->low > 0 ? fmin(axis->low, value / MARGIN) : value / MARGIN;
    axis->high = fmax(axis->high, value * MARGIN);
}

static bool fits(double value) {
    return value > 1 / EXTREME && value < EXTREME;
}

static bool has_place(Point point) {
    return fits(point.x) && fits(point.y);
}

bool chart_include(Chart *chart, Point point) {
    if (has_place(point)) {
        widen(&chart->x, point.x);
        widen(&chart->y, point.y);
    }
    return has_place(point);
}

static double along(const Axis *axis, double value) {
    return log(value / axis->low) / log(axis->high / axis->low);
}

static Point placed(const Chart *chart, Point point) {
    return (Point){LEFT + (RIGHT - LEFT) * along(&chart->x, point.x),
                   BOTTOM + (TOP - BOTTOM) * along(&chart->y, point.y)};
}

static void put_line(Page *page, Point from, Point to) {
    put(page, "<line x1='%.1f' y1='%.1f' x2='%.1f' y2='%.1f'/>", from.x, from.y, to.x, to.y);
}

// The more decades an axis spans, the fewer digits get a tick.
static bool has_tick(const Axis *axis, int digit) {
    double decades = log10(axis->high / axis->low);
    return digit == 1 || decades < 1 || (decades < 3.5 && (digit == 2 || digit == 5));
}

static void put_tick(Chart *chart, double value, bool upright) {
    Point at = placed(chart, (Point){value, value});
    if (upright) {
        put_line(chart->page, (Point){LEFT, at.y}, (Point){RIGHT, at.y});
        put(chart->page, "<text x='%d' y='%.1f' text-anchor='end'>", LEFT - 8, at.y + 4);
    } else {
        put_line(chart->page, (Point){at.x, TOP}, (Point){at.x, BOTTOM});
        put(chart->page, "<text x='%.1f' y='%d'>", at.x, BOTTOM + 18);
    }
    put(chart->page, "%g</text>\n", value);
}

static void put_ticks(Chart *chart, const Axis *axis) {
    for (int decade = (int)floor(log10(axis->low)); decade <= log10(axis->high); decade++)
        for (int digit = 1; digit < 10; digit++) {
            double value = digit * pow(10, decade);
            if (value >= axis->low && value <= axis->high && has_tick(axis, digit))
                put_tick(chart, value, axis == &chart->y);
        }
}

void chart_open(Chart *chart) {
    Page *page = chart->page;
    put(page, "<svg class=chart role=img aria-label='%s against %s' viewBox='0 0 %d %d'>\n",
        chart->y.title, chart->x.title, WIDTH, HEIGHT);
    put(page, "<g class=grid><rect x='%d' y='%d' width='%d' height='%d'/>", LEFT, TOP, RIGHT - LEFT,
        BOTTOM - TOP);
    put_ticks(chart, &chart->x);
    put_ticks(chart, &chart->y);
    put(page, "<text x='%d' y='%d'>%s</text>", (LEFT + RIGHT) / 2, HEIGHT - 6, chart->x.title);
    put(page, "<text transform='translate(14 %d) rotate(-90)'>%s</text></g>\n", (TOP + BOTTOM) / 2,
        chart->y.title);
}

void chart_line(Chart *chart, Point from, Point to, const char *name) {
    if (!has_place(from) || !has_place(to))
        return;
    put(chart->page, "<g class='s%d trend'>", page_series(chart->page, name));
    put_line(chart->page, placed(chart, from), placed(chart, to));
    put(chart->page, "</g>\n");
}

void chart_dot(Chart *chart, Point point, const char *name) {
    if (!has_place(point))
        return;
    int series = page_series(chart->page, name);
    Point at = placed(chart, point);
    chart->shown[series] = true;
    put(chart->page, "<circle class=s%d cx='%.1f' cy='%.1f' r='%d'>", series, at.x, at.y,
        series < SERIES_COLORS ? 6 : 4);
    put_between(chart->page, "<title>", name, ": ");
    put(chart->page, "%.3g, %.3g</title></circle>\n", point.x, point.y);
}

void chart_guide(Chart *chart, Point from, Point to, const char *label) {
    const double degrees_in_radian = 57.29578;
    Point start = placed(chart, from), end = placed(chart, to);
    put(chart->page, "<g class=guide>");
    put_line(chart->page, start, end);
    put(chart->page, "<text x='12' y='-7' transform='translate(%.1f %.1f) rotate(%.1f)'>", start.x,
        start.y, degrees_in_radian * atan2(end.y - start.y, end.x - start.x));
    put_between(chart->page, "", label, "</text></g>\n");
}

void chart_close(Chart *chart) {
    Page *page = chart->page;
    put(page, "</svg><ul class=legend>");
    for (int series = 0; series <= SERIES_COLORS; series++)
        if (chart->shown[series]) {
            put(page, "<li class=s%d>", series);
            put_text(page, series < SERIES_COLORS ? page->series[series] : "other schedules");
        }
    put(page, "</ul>\n");
}
