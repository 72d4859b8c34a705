#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace barehand::cli {

/// ANSI's numbers.
enum class Colour { kDim = 2, kRed = 31, kGreen = 32, kYellow = 33, kCyan = 36 };

/// The text as it is, unless the stream is a terminal whose user has not declined colour.
std::string paint(std::string_view text, Colour colour, std::FILE* stream = stdout);
bool wants_colour(std::FILE* stream);

}  // namespace barehand::cli
