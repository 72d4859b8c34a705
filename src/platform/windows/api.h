#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>
#include <system_error>

// The Windows API, and conversion between its UTF-16 and the UTF-8 that the rest of Barehand uses.
namespace barehand::platform {

inline std::wstring to_wide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), wide.data(),
                                    static_cast<int>(wide.size())));
    return wide;
}

inline std::string to_utf8(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

/// The longest path, variable or command line.
inline constexpr DWORD kLongestText = 32768;

inline std::error_code as_error(DWORD code) { return {static_cast<int>(code), std::system_category()}; }

}  // namespace barehand::platform
