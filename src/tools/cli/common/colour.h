#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace barehand::cli {

/// The values are ANSI SGR codes.
enum class Colour { kDim = 2, kRed = 31, kGreen = 32, kYellow = 33, kCyan = 36 };

/// Wraps the text in colour codes if the stream is a terminal and the user has not turned colour off.
std::string paint(std::string_view text, Colour colour, std::FILE* stream = stdout);
bool wants_colour(std::FILE* stream);

}  // namespace barehand::cli
