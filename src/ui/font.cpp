#include "ui/font.h"

#include <bit>

#include "platform/log.h"

namespace barehand::ui {

/// The build generates it, and alone knows its size.
extern const unsigned char kFontFile[];

namespace {

std::u32string code_points_of(std::string_view text) {
    // More than any panel can show.
    constexpr std::size_t kMostBytes = 2000;
    std::u32string codes;
    // What is printable is valid UTF-8, in which the leading ones of a byte say what it is.
    for (const char letter : platform::printable(text.substr(0, kMostBytes))) {
        const auto byte = static_cast<std::uint8_t>(letter);
        const int ones = std::countl_one(byte);
        if (ones == 1) {
            codes.back() = codes.back() << 6U | (byte & 0x3fU);
        } else {
            codes.push_back(byte & (0x7fU >> static_cast<unsigned>(ones)));
        }
    }
    return codes;
}

}  // namespace

Font::Font() { stbtt_InitFont(&info_, kFontFile, 0); }

const Font::Glyph& Font::glyph(char32_t code, int em_px) {
    const auto [entry, is_new] = glyphs_.try_emplace({code, em_px});
    Glyph& glyph = entry->second;
    if (is_new) {
        const float scale = stbtt_ScaleForMappingEmToPixels(&info_, static_cast<float>(em_px));
        const int index = stbtt_FindGlyphIndex(&info_, static_cast<int>(code));
        int advance = 0;
        stbtt_GetGlyphHMetrics(&info_, index, &advance, nullptr);
        glyph.advance_px = scale * static_cast<float>(advance);
        Rect& box = glyph.mask.box;
        stbtt_GetGlyphBitmapBox(&info_, index, scale, scale, &box.x, &box.y, &box.width, &box.height);
        box.width -= box.x;
        box.height -= box.y;
        glyph.mask.coverage.resize(static_cast<std::size_t>(box.width) * box.height);
        stbtt_MakeGlyphBitmap(&info_, glyph.mask.coverage.data(), box.width, box.height, box.width, scale,
                              scale, index);
    }
    return glyph;
}

float Font::width_of(std::u32string_view line, int em_px) {
    float width_px = 0;
    for (const char32_t code : line) {
        width_px += glyph(code, em_px).advance_px;
    }
    return width_px;
}

std::vector<std::u32string> Font::wrap(std::string_view text, int em_px, int width_px,
                                       std::size_t most_lines) {
    const auto fitting = [&](std::u32string_view rest, float room_px) {
        std::size_t count = 0;
        while (count < rest.size() && (room_px -= glyph(rest[count], em_px).advance_px) >= 0) {
            ++count;
        }
        return count;
    };
    const auto room_px = static_cast<float>(width_px);
    const std::u32string codes = code_points_of(text);
    std::vector<std::u32string> lines;
    for (std::u32string_view rest = codes; !rest.empty() && lines.size() < most_lines;) {
        std::size_t length = fitting(rest, room_px);
        if (length < rest.size() && lines.size() + 1 == most_lines) {
            lines.emplace_back(rest.substr(0, fitting(rest, room_px - width_of(U"…", em_px)))).append(U"…");
            break;
        }
        // A word that is longer than a line, such as a path, is broken anywhere.
        const std::size_t space = length < rest.size() ? rest.rfind(U' ', length) : std::u32string_view::npos;
        length = space != std::u32string_view::npos ? space : std::max<std::size_t>(length, 1);
        lines.emplace_back(rest.substr(0, length));
        rest.remove_prefix(length + (space != std::u32string_view::npos ? 1 : 0));
    }
    return lines;
}

}  // namespace barehand::ui
