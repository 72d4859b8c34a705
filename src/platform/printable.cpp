#include <fmt/format.h>

#include <algorithm>

#include "platform/log.h"

namespace barehand::platform {
namespace {

/// The length of the first character, or 0 if it is a control character or is not well-formed UTF-8.
std::size_t printable_length(std::string_view text) {
    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    if (byte(0) < 0xc2 || byte(0) > 0xf4) {
        return byte(0) >= ' ' && byte(0) < 0x7f ? 1 : 0;
    }
    const std::size_t length = byte(0) < 0xe0 ? 2 : byte(0) < 0xf0 ? 3 : 4;
    char32_t code = byte(0) & (0x7fU >> length);
    for (std::size_t index = 1; index < length; ++index) {
        if (index == text.size() || (byte(index) & 0xc0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (byte(index) & 0x3fU);
    }
    // Below these lie the C1 controls, and overlong forms, which can hide any control.
    const char32_t least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least && code <= 0x10ffff && !is_surrogate ? length : 0;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        result += length > 0 ? std::string(text.substr(0, length))
                             : fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

}  // namespace barehand::platform
