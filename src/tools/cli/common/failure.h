#pragma once

#include <stdexcept>
#include <string>

namespace barehand::cli {

/// Users' scripts depend on these values; docs/reference/commands.md lists them.
enum ExitCode : int {
    kSuccess = 0,
    kDifference = 1,  // Also for a problem that doctor has found.
    kBadUsage = 2,
    kBadInput = 3,
    kCannotWork = 4,
    kCannotStartApp = 126,
    kAppNotFound = 127,
    kInterrupted = 130,
};

/// Ends the command with an error message and an exit code. Any other exception, except trace::Error, exits
/// with kCannotWork.
struct Failure : std::runtime_error {
    Failure(ExitCode exit_code, const std::string& message) : std::runtime_error(message), code(exit_code) {}
    ExitCode code;
};

/// Ends the command silently, with the exit code of the app that it started.
struct AppEnded : std::exception {
    explicit AppEnded(int exit_code) : code(exit_code) {}
    int code;
};

/// Prints "barehand: KIND: MESSAGE" as one line of plain text on standard error.
void print_diagnostic(std::string_view kind, std::string_view message);

/// Throws Failure if Ctrl-C was pressed since platform::catch_interrupts(). Unwinding removes any temporary
/// files.
void throw_if_interrupted();

}  // namespace barehand::cli
