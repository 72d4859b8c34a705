#include "tools/cli/common/colour.h"

#include <fmt/format.h>

#include "platform/process.h"
#include "platform/system.h"

namespace barehand::cli {

bool wants_colour(std::FILE* stream) {
    return platform::is_terminal(stream) && !platform::variable("NO_COLOR") &&
           platform::variable("TERM") != "dumb";
}

std::string paint(std::string_view text, Colour colour, std::FILE* stream) {
    if (!wants_colour(stream)) {
        return std::string(text);
    }
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

}  // namespace barehand::cli
