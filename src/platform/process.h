#pragma once

#include <cstdio>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

// What a command needs of the system, beyond what the layer does.
namespace barehand::platform {

/// Sets up the terminal, and returns the command line in UTF-8. Takes what main() was given.
std::vector<std::string> start_command(int count, const char* const* arguments);

std::map<std::string, std::string> all_variables();

/// Replaces this process with the program, which is looked up as a shell would. Returns only by throwing
/// std::system_error.
[[noreturn]] void become_program(const std::vector<std::string>& command);

/// In quotes, so that the usual shell takes it literally, as one word.
std::string quoted_for_shell(const std::string& word);

bool is_terminal(std::FILE* stream);
bool is_library_loaded(const std::filesystem::path& library);

/// From now on a first Ctrl-C, or any request to terminate, only makes was_interrupted() true.
void catch_interrupts();
bool was_interrupted();
/// Whether that was by Ctrl-C at the terminal, which any program that this one started has received too.
bool was_interrupted_by_key();

}  // namespace barehand::platform
