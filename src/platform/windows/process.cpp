#include "platform/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <atomic>
#include <cstdlib>

#include "platform/child.h"
#include "platform/windows/api.h"
// It needs windows.h first.
#include <shellapi.h>

namespace barehand::platform {
namespace {

std::atomic<bool> interrupted = false;

BOOL WINAPI note_interrupt(DWORD /*event*/) { return interrupted.exchange(true) ? FALSE : TRUE; }

HANDLE handle_of(std::FILE* stream) {
    return GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
}

void prepare_console() {
    static const UINT former_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(stdout);
        SetConsoleOutputCP(former_code_page);
    });
    for (std::FILE* stream : {stdout, stderr}) {
        if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != FALSE) {
            SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    // A trace is the same bytes on every system.
    _setmode(_fileno(stdout), _O_BINARY);
}

}  // namespace

std::vector<std::string> start_command(int /*count*/, const char* const* /*arguments*/) {
    prepare_console();
    // Those that main() gets have lost whatever the system's code page lacks.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    std::transform(wide, wide + count, std::back_inserter(words), to_utf8);
    LocalFree(static_cast<void*>(wide));
    return words;
}

std::map<std::string, std::string> all_variables() {
    std::map<std::string, std::string> variables;
    wchar_t* block = GetEnvironmentStringsW();
    for (std::wstring_view entry = block; !entry.empty(); entry = entry.data() + entry.size() + 1) {
        const std::size_t equals = entry.find(L'=', 1);  // a drive's current folder is named like "=C:"
        variables.emplace(to_utf8(entry.substr(0, equals)), to_utf8(entry.substr(equals + 1)));
    }
    FreeEnvironmentStringsW(block);
    return variables;
}

void become_program(const std::vector<std::string>& command) {
    // Windows cannot replace a process, so this one waits. Ctrl-C reaches the program by itself.
    catch_interrupts();
    Child program(command);
    while (!program.exit_code()) {
        Sleep(50);
    }
    std::exit(*program.exit_code());
}

std::string quoted_for_shell(const std::string& word) {
    // Backslashes are special only before a quote.
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        quoted.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != FALSE;
}

bool is_library_loaded(const std::filesystem::path& library) {
    return GetModuleHandleW(library.lexically_normal().c_str()) != nullptr;
}

void catch_interrupts() {
    [[maybe_unused]] static const BOOL is_caught = SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool was_interrupted() { return interrupted; }

bool was_interrupted_by_key() { return interrupted; }

}  // namespace barehand::platform
