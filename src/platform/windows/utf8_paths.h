#pragma once

// Barehand's narrow text is UTF-8. GCC 12's std::filesystem::path gives UTF-8 on Windows, but takes Latin-1;
// later ones take UTF-8 too. This is put before every file, so that no conversion anywhere can be missed.
#include <filesystem>

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE == 12
template <>
inline auto std::filesystem::path::_S_convert<char>(const char* first, const char* last) {
    return _S_convert(reinterpret_cast<const char8_t*>(first), reinterpret_cast<const char8_t*>(last));
}
#endif
