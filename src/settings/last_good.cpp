#include "settings/last_good.h"

#include <fmt/format.h>

#include <fstream>
#include <random>

#include "platform/system.h"

namespace barehand::settings {
namespace {

namespace fs = std::filesystem;

/// A copy is a list of the file's name and then its documents. It is MessagePack, since names of files need
/// not be UTF-8.
std::vector<std::uint8_t> encoded(const std::string& file, const Chain& chain) {
    Json copy = Json::array({file});
    for (const Document& document : chain) {
        // A preset is kept by name alone, so that it is this release's.
        copy.push_back(document.kind == Document::Kind::kFile
                           ? Json::array({document.name, document.json})
                           : Json(document.name.substr(kPresetPrefix.size())));
    }
    return Json::to_msgpack(copy);
}

/// Null if it is absent or damaged.
Json read_copy(const fs::path& path) {
    std::ifstream stream(path, std::ios::binary);
    const Json copy = Json::from_msgpack(stream, true, false);
    return copy.is_discarded() ? Json() : copy;
}

std::optional<Chain> decoded(const Json& copy, const std::string& file) {
    if (!copy.is_array() || copy.empty() || copy.front() != file) {
        return std::nullopt;
    }
    Chain chain;
    for (auto entry = copy.begin() + 1; entry != copy.end(); ++entry) {
        if (entry->is_string() && is_preset(entry->get<std::string>())) {
            chain.push_back(preset_document(entry->get<std::string>()));
        } else if (entry->is_array() && entry->size() == 2 && entry->front().is_string() &&
                   entry->back().is_object()) {
            chain.push_back({entry->front().get<std::string>(), entry->back()});
        } else {
            return std::nullopt;
        }
    }
    return chain;
}

/// Other apps may be reading or writing it.
void write_whole(const fs::path& path, const std::vector<std::uint8_t>& bytes) {
    const fs::path draft = fs::path(path) += fmt::format(".{:x}", std::random_device()());
    if (platform::create_folders(path.parent_path()) || !platform::create_new_file(draft)) {
        return;
    }
    std::ofstream stream(draft, std::ios::binary);
    std::copy(bytes.begin(), bytes.end(), std::ostreambuf_iterator<char>(stream));
    stream.close();
    std::error_code failure;
    if (stream) {
        fs::rename(draft, path, failure);
    }
    fs::remove(draft, failure);
}

}  // namespace

LastGood::LastGood(Access access) : access_(access) {
    if (const fs::path state = platform::user_state_dir(); !state.empty()) {
        folder_ = state / "last-good";
    }
}

fs::path LastGood::copy_of(const std::string& file) const {
    return folder_.empty() ? folder_ : folder_ / fmt::format("{:016x}", std::hash<std::string>()(file));
}

std::optional<Chain> LastGood::find(const std::string& file) const {
    const auto kept = kept_.find(file);
    return kept != kept_.end() ? kept->second : decoded(read_copy(copy_of(file)), file);
}

void LastGood::keep(const std::string& file, const Chain& chain) {
    kept_[file] = chain;
    const std::vector<std::uint8_t> bytes = encoded(file, chain);
    if (access_ == Access::kReadAndWrite && !folder_.empty() &&
        read_copy(copy_of(file)) != Json::from_msgpack(bytes)) {
        remove_copies_of_deleted_files();
        write_whole(copy_of(file), bytes);
    }
}

void LastGood::forget(const std::string& file) {
    kept_.erase(file);
    if (std::error_code absent; access_ == Access::kReadAndWrite) {
        fs::remove(copy_of(file), absent);
    }
}

void LastGood::remove_copies_of_deleted_files() const {
    std::error_code failure;
    for (fs::directory_iterator entry(folder_, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        const Json copy = read_copy(entry->path());
        if (std::error_code unknown;
            copy.is_array() && !copy.empty() && copy.front().is_string() &&
            !fs::exists(fs::symlink_status(copy.front().get<std::string>(), unknown))) {
            fs::remove(entry->path(), unknown);
        }
    }
}

}  // namespace barehand::settings
