#include "files/images/exr.h"

extern "C" {
#include "base/file.h"
#include "files/images/exr_encode.h"
#include "files/images/pixels.h"
}

#include <ImfChannelList.h>
#include <ImfFloatAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfGenericOutputFile.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfIntAttribute.h>
#include <ImfMatrixAttribute.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStringAttribute.h>

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

struct ExrFile {
    std::string path;
    Imf::MultiPartInputFile input;
    std::vector<ExrPart> parts;
    std::vector<ExrChannel> channels;
    std::vector<const char *> views;
    ExrHeader header{};

    explicit ExrFile(const char *name) : path(name), input(name, 0, false) {}
};

struct ExrAttributes {
    Imf::Header header;
    std::vector<ExrOutputChannel> channels;
    std::deque<std::vector<char>> pixels; // theirs
};

namespace {

// Runs `body`, turning the library's exceptions into a status.
template <typename Body>
cel_status guarded(const char *verb, const char *path, cel_error *error, Body body) {
    try {
        return body();
    } catch (const std::bad_alloc &) {
        return FAIL(error, CEL_ERROR_MEMORY, "cannot %s %s: out of memory", verb, path);
    } catch (const std::exception &exception) {
        // The library's messages start by naming the file themselves.
        const char *named = strstr(exception.what(), "\". ");
        return FAIL(error, CEL_ERROR_FILE, "cannot %s %s: %s", verb, path,
                    named ? named + 3 : exception.what());
    }
}

Imf::PixelType pixel_type(cel_component type) {
    return type == CEL_HALF ? Imf::HALF : type == CEL_FLOAT ? Imf::FLOAT : Imf::UINT;
}

cel_component component_type(Imf::PixelType type) {
    return type == Imf::HALF ? CEL_HALF : type == Imf::FLOAT ? CEL_FLOAT : CEL_UINT32;
}

int band_rows(const Imf::Header &header) {
    if (header.hasTileDescription())
        return static_cast<int>(header.tileDescription().ySize);
    switch (header.compression()) {
    case Imf::ZIPS_COMPRESSION:
        return 1;
    case Imf::ZIP_COMPRESSION:
        return 16;
    case Imf::DWAB_COMPRESSION:
        return 256;
    default:
        return 32; // a whole number of chunks in each of the others
    }
}

bool is_flat(const Imf::Header &header) {
    for (auto c = header.channels().begin(); c != header.channels().end(); ++c)
        if (c.channel().xSampling != 1 || c.channel().ySampling != 1)
            return false;
    return !header.hasType() || !Imf::isDeepData(header.type());
}

void add_view(ExrFile &file, const std::string &view) {
    constexpr size_t most = 256;
    if (!view.empty() && file.views.size() < most &&
        std::find(file.views.begin(), file.views.end(), view) == file.views.end())
        file.views.push_back(view.c_str());
}

PixelBox box_of(const Imath::Box2i &window, const Imath::V2i &origin) {
    return {window.min.x - origin.x, window.min.y - origin.y, window.size().x + 1,
            window.size().y + 1};
}

Imath::Box2i window_of(PixelBox box, const Imath::V2i &origin) {
    const Imath::V2i corner = origin + Imath::V2i(box.x, box.y);
    return {corner, corner + Imath::V2i(box.width - 1, box.height - 1)};
}

template <typename Attribute>
const Attribute *find_attribute(const ExrFile &file, int part, const char *name) {
    const auto *own = file.input.header(part).findTypedAttribute<Attribute>(name);
    return own ? own : file.input.header(0).findTypedAttribute<Attribute>(name);
}

// Those that tell of the file's storage, or of channels that a picture does not have.
bool stays_behind(const std::string &name) {
    static const char *const names[] = {"channels",
                                        "chunkCount",
                                        "compression",
                                        "dwaCompressionLevel",
                                        "lineOrder",
                                        "multiView",
                                        "name",
                                        "preview",
                                        "tiles",
                                        "type",
                                        "version",
                                        "view",
                                        "wrapmodes",
                                        "chromaticities",
                                        "colorInteropID",
                                        "acesImageContainerFlag",
                                        "BlenderMultiChannel",
                                        "idManifest"};
    static const char *const prefixes[] = {"celfuse/", "cryptomatte/", "arnold/aovs/", "oiio:"};
    return std::find(std::begin(names), std::end(names), name) != std::end(names) ||
           std::any_of(std::begin(prefixes), std::end(prefixes),
                       [&](const char *prefix) { return name.rfind(prefix, 0) == 0; });
}

cel_status describe_part(ExrFile &file, int part, cel_error *error) {
    const Imf::Header &header = file.input.header(part);
    const PixelBox data = box_of(header.dataWindow(), header.displayWindow().min);
    constexpr int farthest = 1 << 28; // so that sums of them cannot overflow
    if (std::abs(data.x) > farthest || std::abs(data.y) > farthest)
        return FAIL(error, CEL_ERROR_LIMIT, "%s has its pixels far outside its display window",
                    file.path.c_str());
    if (!file.input.partComplete(part))
        return FAIL(error, CEL_ERROR_FILE,
                    "cannot read %s: it is incomplete; is it still being rendered?",
                    file.path.c_str());
    const bool zip = header.compression() == Imf::ZIP_COMPRESSION ||
                     header.compression() == Imf::ZIPS_COMPRESSION;
    const bool dwa = header.compression() == Imf::DWAA_COMPRESSION ||
                     header.compression() == Imf::DWAB_COMPRESSION;
    const bool named = file.input.parts() > 1 && header.hasName();
    if (Imf::hasMultiView(header))
        for (const std::string &view : Imf::multiView(header))
            add_view(file, view);
    const bool viewed = header.hasView() && !header.view().empty();
    if (viewed)
        add_view(file, header.view());
    file.parts.push_back({named ? header.name().c_str() : "",
                          viewed ? header.view().c_str() : nullptr, data, band_rows(header), dwa,
                          header.compression() == Imf::PXR24_COMPRESSION,
                          zip && !header.hasTileDescription()});
    if (is_flat(header))
        for (auto c = header.channels().begin(); c != header.channels().end(); ++c)
            file.channels.push_back({c.name(), component_type(c.channel().type), part});
    return CEL_OK;
}

int first_row(const ExrFile &file, int part, int band) {
    return file.input.header(part).dataWindow().min.y + band * file.header.parts[part].band_rows;
}

// Failures stay in the stream's error flag, where file_commit finds them.
class Stream : public Imf::OStream {
  public:
    Stream(FILE *to, const char *path) : Imf::OStream(path), stream(to) {}
    void write(const char *bytes, int count) override {
        fwrite(bytes, 1, static_cast<size_t>(count), stream);
    }
    uint64_t tellp() override {
        return static_cast<uint64_t>(ftello(stream));
    }
    void seekp(uint64_t position) override {
        fseeko(stream, static_cast<off_t>(position), SEEK_SET);
    }

  private:
    FILE *stream;
};

// The library writes as far as the header.
struct FileStart : Imf::GenericOutputFile {
    void write(const Imf::Header &header, Stream &&stream) {
        header.sanityCheck();
        writeMagicNumberAndVersionField(stream, header);
        header.writeTo(stream);
    }
};

Imf::Header header_of(const ShotFacts &shot) {
    Imf::Header header = shot.attributes ? shot.attributes->header : Imf::Header();
    header.displayWindow() = window_of(shot.display, {0, 0});
    header.dataWindow() = window_of(shot.data, header.displayWindow().min);
    header.pixelAspectRatio() = shot.pixel_aspect;
    if (!color_space_is_known(&shot.color))
        return header;
    ColorSpace linear = shot.color;
    linear.gamma = 1;
    const float *xy = linear.xy;
    Imf::addChromaticities(header,
                           {{xy[0], xy[1]}, {xy[2], xy[3]}, {xy[4], xy[5]}, {xy[6], xy[7]}});
    const ColorSpaceId id = color_space_id(&linear);
    if (*id.text)
        header.insert("colorInteropID", Imf::StringAttribute(id.text));
    return header;
}

cel_status write_stream(const ExrOutput &output, FILE *stream, const char *path, cel_error *error) {
    Imf::Header header = output.shot && output.shot->display.width
                             ? header_of(*output.shot)
                             : Imf::Header(output.width, output.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    for (int i = 0; i < output.attribute_count; i++) {
        const ExrAttribute &attribute = output.attributes[i];
        if (attribute.count == 1) {
            header.insert(attribute.name, Imf::FloatAttribute(*attribute.values));
            continue;
        }
        Imath::M44f matrix;
        memcpy(matrix.x, attribute.values, sizeof matrix.x);
        header.insert(attribute.name, Imf::M44fAttribute(matrix));
    }
    for (int i = 0; i < output.text_count; i++)
        if (output.texts[i].text)
            header.insert(output.texts[i].name, Imf::StringAttribute(output.texts[i].text));
    std::vector<ExrOutputChannel> channels(output.channels, output.channels + output.channel_count);
    if (const ExrAttributes *carried = output.shot ? output.shot->attributes : nullptr)
        channels.insert(channels.end(), carried->channels.begin(), carried->channels.end());
    for (const ExrOutputChannel &channel : channels) {
        if (header.channels().findChannel(channel.name))
            throw std::invalid_argument(std::string("two channels would be called ") +
                                        channel.name);
        header.channels().insert(channel.name, Imf::Channel(pixel_type(channel.type)));
    }
    std::sort(channels.begin(), channels.end(),
              [](const auto &a, const auto &b) { return strcmp(a.name, b.name) < 0; });
    FileStart().write(header, Stream(stream, path));
    return exr_encode(stream, box_of(header.dataWindow(), {0, 0}), channels.data(),
                      static_cast<int>(channels.size()), error);
}

} // namespace

cel_status exr_open(const char *path, ExrFile **file, cel_error *error) {
    return guarded("read", path, error, [&] {
        static std::once_flag limited;
        std::call_once(limited, [] {
            Imf::Header::setMaxImageSize(CEL_MAX_SIZE, CEL_MAX_SIZE);
            Imf::Header::setMaxTileSize(CEL_MAX_SIZE, CEL_MAX_SIZE);
        });
        auto opened = std::make_unique<ExrFile>(path);
        const PixelBox display = box_of(opened->input.header(0).displayWindow(), {0, 0});
        TRY(pixels_check_size(path, display.width, display.height, error));
        for (int part = 0; part < opened->input.parts(); part++)
            TRY(describe_part(*opened, part, error));
        opened->header = {opened->path.c_str(),
                          display,
                          opened->input.header(0).pixelAspectRatio(),
                          opened->views.data(),
                          opened->parts.data(),
                          opened->channels.data(),
                          static_cast<int>(opened->views.size()),
                          static_cast<int>(opened->parts.size()),
                          static_cast<int>(opened->channels.size())};
        *file = opened.release();
        return CEL_OK;
    });
}

void exr_close(ExrFile **file) {
    delete *file;
    *file = nullptr;
}

const ExrHeader *exr_header(const ExrFile *file) {
    return &file->header;
}

bool exr_attribute(const ExrFile *file, const char *name, float *values, int count) {
    const Imf::Header &header = file->input.header(0);
    const auto *matrix = header.findTypedAttribute<Imf::M44fAttribute>(name);
    const auto *real = header.findTypedAttribute<Imf::FloatAttribute>(name);
    const auto *whole = header.findTypedAttribute<Imf::IntAttribute>(name);
    const auto *vector = header.findTypedAttribute<Imf::V2fAttribute>(name);
    if (count == 2 && vector)
        std::copy_n(vector->value().getValue(), 2, values);
    else if (count == 16 && matrix)
        memcpy(values, matrix->value().x, sizeof matrix->value().x);
    else if (count == 1 && (real || whole))
        *values = real ? real->value() : static_cast<float>(whole->value());
    else
        return false;
    return true;
}

const char *exr_next_attribute(const ExrFile *file, int part, const char *prefix,
                               const char *last) {
    const Imf::Header &header = file->input.header(part);
    for (auto each = last ? ++header.find(last) : header.begin(); each != header.end(); ++each)
        if (strncmp(each.name(), prefix, strlen(prefix)) == 0)
            return each.name();
    return nullptr;
}

bool exr_has_attributes(const ExrFile *file, const char *prefix) {
    return exr_next_attribute(file, 0, prefix, nullptr) != nullptr;
}

const char *exr_text_attribute(const ExrFile *file, int part, const char *name) {
    const auto *text = find_attribute<Imf::StringAttribute>(*file, part, name);
    return text ? text->value().c_str() : nullptr;
}

bool exr_chromaticities(const ExrFile *file, int part, float xy[8]) {
    const auto *found = find_attribute<Imf::ChromaticitiesAttribute>(*file, part, "chromaticities");
    if (!found)
        return false;
    const Imf::Chromaticities &all = found->value();
    for (const Imath::V2f &point : {all.red, all.green, all.blue, all.white})
        xy = std::copy_n(point.getValue(), 2, xy);
    return true;
}

cel_status exr_attributes_copy(const ExrFile *file, const char *view, ExrAttributes **attributes,
                               cel_error *error) {
    return guarded("read", file->header.path, error, [&] {
        int part = file->header.part_count - 1; // down to the first of the view
        for (int i = part; i >= 0; i--)
            if (!view || !file->header.parts[i].view ||
                strcmp(file->header.parts[i].view, view) == 0)
                part = i;
        const Imf::Header &header = file->input.header(part);
        auto copy = std::make_unique<ExrAttributes>();
        for (auto each = header.begin(); each != header.end(); ++each)
            if (!stays_behind(each.name()))
                copy->header.insert(each.name(), each.attribute());
        if (view)
            copy->header.setView(view);
        *attributes = copy.release();
        return CEL_OK;
    });
}

cel_status exr_attributes_add_text(ExrAttributes *attributes, const char *name, const char *text,
                                   cel_error *error) {
    return guarded("copy", name, error, [&] {
        attributes->header.insert(name, Imf::StringAttribute(text));
        return CEL_OK;
    });
}

cel_status exr_attributes_add_channel(ExrAttributes *attributes, const char *name,
                                      cel_component type, PixelBox data, char **pixels,
                                      cel_error *error) {
    return guarded("copy", name, error, [&] {
        const auto step = static_cast<ptrdiff_t>(cel_format_size(CEL_FORMAT(type, 1)));
        attributes->pixels.emplace_back(static_cast<size_t>(step * data.width * data.height));
        *pixels = attributes->pixels.back().data();
        ExrOutputChannel channel{"", type, *pixels, step, step * data.width};
        snprintf(channel.name, sizeof channel.name, "%s", name);
        attributes->channels.push_back(channel);
        return CEL_OK;
    });
}

void exr_attributes_free(ExrAttributes **attributes) {
    delete *attributes;
    *attributes = nullptr;
}

cel_status exr_read_band(ExrFile *file, int part, int band, char *const *targets,
                         cel_error *error) {
    return guarded("read", file->header.path, error, [&] {
        Imath::Box2i window = file->input.header(part).dataWindow();
        window.min.y = first_row(*file, part, band);
        window.max.y =
            std::min(window.max.y, window.min.y + file->header.parts[part].band_rows - 1);
        Imf::FrameBuffer pixels;
        for (size_t i = 0; i < file->channels.size(); i++)
            if (targets[i])
                pixels.insert(
                    file->channels[i].name,
                    Imf::Slice::Make(pixel_type(file->channels[i].type), targets[i], window));
        Imf::InputPart input(file->input, part);
        input.setFrameBuffer(pixels);
        input.readPixels(window.min.y, window.max.y);
        return CEL_OK;
    });
}

cel_status exr_read_stored(ExrFile *file, int part, int band, char *bytes, int *size,
                           cel_error *error) {
    return guarded("read", file->header.path, error, [&] {
        Imf::InputPart(file->input, part)
            .rawPixelDataToBuffer(first_row(*file, part, band), bytes, *size);
        return CEL_OK;
    });
}

ExrOutputChannel exr_output_channel(const cel_plane *plane, int width, int height, int channel,
                                    const char *layer, char component) {
    ExrOutputChannel output{};
    snprintf(output.name, sizeof output.name, "%.100s%s%c", layer ? layer : "", layer ? "." : "",
             component);
    output.type = CEL_FORMAT_COMPONENT(plane->format);
    output.top_left = pixel_address(plane, width, height, 0, 0, channel);
    output.step = pixel_address(plane, width, height, 1, 0, channel) - output.top_left;
    if (height > 1)
        output.pitch = pixel_address(plane, width, height, 0, 1, channel) - output.top_left;
    return output;
}

cel_status exr_write(const ExrOutput *output, const char *path, cel_error *error) {
    PendingFile file;
    TRY(file_begin(&file, path, error));
    const cel_status status = guarded("write", path, error, [&] {
        TRY(write_stream(*output, file.stream, path, error));
        return file_commit(&file, error);
    });
    file_abandon(&file);
    return status;
}
