#pragma once

#include <stb/stb_truetype.h>

#include <map>
#include <string>
#include <vector>

#include "ui/picture.h"

namespace barehand::ui {

/// The coverage of a shape, from 0 to 255, row by row.
struct Mask {
    Rect box;
    std::vector<std::uint8_t> coverage;
};

/// The built-in font, with the glyphs that have been drawn so far.
class Font {
public:
    struct Glyph {
        Mask mask;  // relative to the pen, on the baseline
        float advance_px = 0;
    };

    Font();

    const Glyph& glyph(char32_t code, int em_px);
    float width_of(std::u32string_view line, int em_px);
    /// Breaks any bytes into lines that fit, and ends the last with an ellipsis if there is more. Control
    /// characters and invalid UTF-8 are spelled out.
    std::vector<std::u32string> wrap(std::string_view text, int em_px, int width_px, std::size_t most_lines);
    int capital_height_px(int em_px) { return glyph(U'H', em_px).mask.box.height; }

private:
    stbtt_fontinfo info_{};
    std::map<std::pair<char32_t, int>, Glyph> glyphs_;
};

}  // namespace barehand::ui
