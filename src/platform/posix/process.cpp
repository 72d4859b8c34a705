#include "platform/process.h"

#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace barehand::platform {
namespace {

volatile std::sig_atomic_t interrupted = 0;
volatile std::sig_atomic_t interrupted_by_key = 0;

}  // namespace

std::vector<std::string> start_command(int count, const char* const* arguments) {
    // A write beyond `ulimit -f` then fails as on a full disk. Unlike SIG_IGN, a handler is not inherited by
    // a program that this one starts.
    if (struct sigaction action{};
        sigaction(SIGXFSZ, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
        action.sa_handler = [](int) {};
        sigaction(SIGXFSZ, &action, nullptr);
    }
    return {arguments, arguments + count};
}

std::map<std::string, std::string> all_variables() {
    std::map<std::string, std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        const std::size_t equals = text.find('=');
        variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return variables;
}

void become_program(const std::vector<std::string>& command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& argument : command) {
        arguments.push_back(const_cast<char*>(argument.c_str()));
    }
    arguments.push_back(nullptr);
    execvp(arguments.front(), arguments.data());
    throw std::system_error(errno, std::generic_category());
}

std::string quoted_for_shell(const std::string& word) {
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + "'";
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

bool is_library_loaded(const std::filesystem::path& library) {
    void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    return handle != nullptr && dlclose(handle) == 0;
}

void catch_interrupts() {
    struct sigaction action{};
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int signal, siginfo_t* origin, void*) {
        interrupted_by_key = signal == SIGINT && origin->si_code == SI_KERNEL ? 1 : 0;
        interrupted = 1;
    };
    // These often come twice, as from a closing terminal and then from its shell.
    sigaction(SIGTERM, &action, nullptr);
    // Unless nohup has said to ignore it.
    if (struct sigaction former{}; sigaction(SIGHUP, nullptr, &former) == 0 && former.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, nullptr);
    }
    // A second Ctrl-C means "at once".
    action.sa_flags |= static_cast<int>(SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
}

bool was_interrupted() { return interrupted != 0; }

bool was_interrupted_by_key() { return interrupted_by_key != 0; }

}  // namespace barehand::platform
