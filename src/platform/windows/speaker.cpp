#include "platform/speaker.h"

#include "platform/system.h"
#include "platform/windows/api.h"
// It needs windows.h first.
#include <mmsystem.h>

namespace barehand::platform {

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): other systems keep their players
void Speaker::play(const std::filesystem::path& file) {
    // It is never unloaded, because a sound may outlast the layer.
    LoadLibraryExW(L"winmm.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
    const auto play_sound =
        reinterpret_cast<decltype(&PlaySoundW)>(find_loaded_function("winmm.dll", "PlaySoundW"));
    if (play_sound == nullptr ||
        play_sound(file.c_str(), nullptr, SND_FILENAME | SND_ASYNC | SND_NODEFAULT) == FALSE) {
        throw std::system_error(std::make_error_code(std::errc::no_such_device),
                                "Windows cannot play sounds");
    }
}

void Speaker::tidy() {}

}  // namespace barehand::platform
