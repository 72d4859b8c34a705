#include "platform/child.h"

#include "platform/process.h"
#include "platform/windows/api.h"

namespace barehand::platform {

Child::Child(const std::vector<std::string>& command) {
    std::wstring line;
    for (const std::string& word : command) {
        // Some games read their options from the line as it is, and miss one in quotes.
        const bool is_plain = !word.empty() && word.find_first_of(" \t\n\"&|<>^") == std::string::npos;
        line.append(line.empty() ? L"" : L" ").append(to_wide(is_plain ? word : quoted_for_shell(word)));
    }
    STARTUPINFOW start{sizeof start};
    PROCESS_INFORMATION started{};
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &started) ==
        FALSE) {
        throw std::system_error(as_error(GetLastError()));
    }
    CloseHandle(started.hThread);
    process_ = started.hProcess;
}

std::optional<int> Child::exit_code() {
    if (DWORD code = 0; !exit_code_ && WaitForSingleObject(process_, 0) != WAIT_TIMEOUT) {
        GetExitCodeProcess(process_, &code);
        CloseHandle(process_);
        exit_code_ = static_cast<int>(code);
    }
    return exit_code_;
}

// The console has already sent it the same Ctrl-C.
void Child::ask_to_stop() const {}

}  // namespace barehand::platform
