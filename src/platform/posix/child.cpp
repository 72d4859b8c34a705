#include "platform/child.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace barehand::platform {

Child::Child(const std::vector<std::string>& command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& argument : command) {
        arguments.push_back(const_cast<char*>(argument.c_str()));
    }
    arguments.push_back(nullptr);
    if (const int failure =
            posix_spawnp(&process_, arguments.front(), nullptr, nullptr, arguments.data(), environ)) {
        throw std::system_error(failure, std::generic_category());
    }
}

std::optional<int> Child::exit_code() {
    if (int status = 0; !exit_code_ && waitpid(process_, &status, WNOHANG) != 0) {
        exit_code_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    return exit_code_;
}

void Child::ask_to_stop() const {
    if (!exit_code_) {
        kill(process_, SIGTERM);
    }
}

}  // namespace barehand::platform
