#pragma once

#include <stdexcept>
#include <string>

namespace barehand::cli {

/// Scripts depend on these; docs/reference/commands.md lists them.
enum ExitCode : int {
    kSuccess = 0,
    kDifference = 1,  // or a problem that doctor has found
    kBadUsage = 2,
    kBadInput = 3,
    kCannotWork = 4,
    kCannotStartApp = 126,
    kAppNotFound = 127,
    kInterrupted = 130,
};

/// Ends the command. Any other exception counts as kCannotWork.
struct Failure : std::runtime_error {
    Failure(ExitCode exit_code, const std::string& message) : std::runtime_error(message), code(exit_code) {}
    ExitCode code;
};

/// Ends the command without a word, with the exit code of the app that it started.
struct AppEnded : std::exception {
    explicit AppEnded(int exit_code) : code(exit_code) {}
    int code;
};

/// Prints "barehand: KIND: MESSAGE" as one line of plain text on standard error.
void complain(std::string_view kind, std::string_view message);

/// After platform::catch_interrupts(), lets Ctrl-C unwind the command, so that no draft is left behind.
void throw_if_interrupted();

}  // namespace barehand::cli
