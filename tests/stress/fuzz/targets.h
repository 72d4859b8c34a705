#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

// Each target reads one file, and throws if the reader violates an invariant.
namespace barehand::fuzz {

/// Any file leaves usable settings, and one that is accepted gives finite poses and inputs in range.
void read_config(const std::filesystem::path& file);
/// A trace is refused with a message that names it, or what was read survives being written and read again.
void read_trace(const std::filesystem::path& file);

/// Changes one value, key or line of JSON text. Random bytes alone seldom get past the parser.
std::string mutate_json(std::string text, unsigned seed);

inline void require(bool holds, const char* invariant) {
    if (!holds) {
        throw std::logic_error(invariant);
    }
}

}  // namespace barehand::fuzz
