#include "cli/command.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <thread>

#include "platform/system.h"

namespace barehand::test {

void PrintTo(const Outcome& outcome, std::ostream* stream) {
    *stream << "exit code " << outcome.code << "\n" << outcome.out << outcome.err;
}

Outcome Command::shell(const std::string& script) {
    std::filesystem::create_directories(path(""));
    sandbox_.write("script", script);
    platform::set_variable("HOME", path("").string());
    platform::set_variable("BUILD", build_tree().prefix.string());
    const int status =
        std::system(R"(cd && PATH="$BUILD/bin:$PATH" sh ../script >../out 2>../err </dev/null)");
    return {WEXITSTATUS(status), read_file(sandbox_.folder() / "out"), read_file(sandbox_.folder() / "err")};
}

Outcome Command::shell_beside(const std::string& script, const std::function<void()>& meanwhile) {
    const std::filesystem::path code = sandbox_.folder() / "code";
    std::filesystem::remove(code);
    sandbox_.write("beside", script);
    shell("(timeout 60 sh ../beside; echo $? >../draft; mv ../draft ../code) &");
    while (!std::filesystem::exists(code)) {
        meanwhile();
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return {std::stoi(read_file(code)), read_file(sandbox_.folder() / "out"),
            read_file(sandbox_.folder() / "err")};
}

void Command::write(const std::string& name, const sim::Story& story, const trace::Header& header) const {
    std::ostringstream text;
    story.write(text, header);
    write(name, text.str());
}

std::vector<std::string> Command::files() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path(""))) {
        names.push_back(entry.path().filename().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

sim::Story Command::one_pinch() {
    sim::Story story({.noise_mm = 1});
    story.right.hold(1)
        .label("pinch")
        .shape(sim::pinch(), 0.1)
        .hold(0.45)
        .shape(sim::relaxed(), 0.1)
        .hold(0.35);
    return story;
}

}  // namespace barehand::test
