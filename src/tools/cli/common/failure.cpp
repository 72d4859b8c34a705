#include "tools/cli/common/failure.h"

#include <iostream>

#include "platform/log.h"
#include "platform/process.h"
#include "tools/cli/common/colour.h"

namespace barehand::cli {

void print_diagnostic(std::string_view kind, std::string_view message) {
    const Colour colour = kind == "warning" ? Colour::kYellow : Colour::kRed;
    std::cerr << "barehand: " << paint(kind, kind == "hint" ? Colour::kCyan : colour, stderr) << ": "
              << platform::printable(message) << '\n';
}

void throw_if_interrupted() {
    if (platform::was_interrupted()) {
        throw Failure(kInterrupted, "interrupted");
    }
}

}  // namespace barehand::cli
