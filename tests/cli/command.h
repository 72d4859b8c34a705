#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "support/seen.h"

namespace barehand::test {

struct Outcome {
    int code = 0;
    std::string out;
    std::string err;
};

void PrintTo(const Outcome& outcome, std::ostream* stream);

MATCHER_P2(Fails, code, message, "") {
    return arg.code == code && arg.err.find(message) != std::string::npos;
}
MATCHER_P(Prints, text, "") { return arg.code == 0 && arg.out.find(text) != std::string::npos; }

/// Runs shell commands as a user would, in an empty folder, with `barehand` on the path.
class Command : public testing::Test {
protected:
    Outcome shell(const std::string& script);

    /// Starts a script, and calls `meanwhile` again and again until it has ended.
    Outcome shell_beside(const std::string& script, const std::function<void()>& meanwhile);

    std::filesystem::path path(const std::string& name) const { return sandbox_.folder() / "home" / name; }
    void write(const std::string& name, const std::string& text) const { sandbox_.write(path(name), text); }
    void write(const std::string& name, const sim::Story& story, const trace::Header& header = {}) const;
    std::vector<std::string> files() const;

    /// A right-hand pinch from about 1.1 s to 1.6 s, in 2 s.
    static sim::Story one_pinch();

private:
    Sandbox sandbox_{{.layer = false}};
};

}  // namespace barehand::test
