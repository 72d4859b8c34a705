#include "cli/failure.h"

#include <iostream>

#include "cli/colour.h"
#include "platform/log.h"
#include "platform/process.h"

namespace barehand::cli {

void complain(std::string_view kind, std::string_view message) {
    std::cerr << "barehand: " << paint(kind, kind == "warning" ? Colour::kYellow : Colour::kRed, stderr)
              << ": " << platform::printable(message) << '\n';
}

void throw_if_interrupted() {
    if (platform::was_interrupted()) {
        throw Failure(kInterrupted, "interrupted");
    }
}

}  // namespace barehand::cli
