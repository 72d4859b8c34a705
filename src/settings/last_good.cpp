#include "settings/last_good.h"

#include <fmt/format.h>

#include <fstream>
#include <random>

#include "platform/system.h"

namespace barehand::settings {
namespace {

namespace fs = std::filesystem;

/// A stored copy is a list: its key, and then its documents. It is written as MessagePack rather than JSON
/// because file names need not be UTF-8.
Json encoded(const std::string& key, const Chain& chain) {
    Json copy = Json::array({key});
    for (const Document& document : chain) {
        // Only a preset's name is stored, so that an upgrade brings the new version of the preset.
        copy.push_back(document.kind == Document::Kind::kFile
                           ? Json::array({document.name, document.json})
                           : Json(document.name.substr(kPresetPrefix.size())));
    }
    return copy;
}

/// Returns null if the copy is missing or damaged.
Json read_copy(const fs::path& path) {
    std::ifstream stream(path, std::ios::binary);
    const Json copy = Json::from_msgpack(stream, true, false);
    return copy.is_discarded() ? Json() : copy;
}

std::optional<Chain> decoded(const Json& copy) {
    if (!copy.is_array() || copy.size() < 2) {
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

/// Writes to a temporary file and renames it, because other apps may be reading or writing the same copy.
void write_atomically(const fs::path& path, const Json& copy) {
    const fs::path draft = fs::path(path) += fmt::format(".{:x}", std::random_device()());
    if (platform::create_folders(path.parent_path()) || !platform::create_new_file(draft)) {
        return;
    }
    std::ofstream stream(draft, std::ios::binary);
    Json::to_msgpack(copy, stream);
    stream.close();
    std::error_code failure;
    if (stream) {
        fs::rename(draft, path, failure);
    }
    fs::remove(draft, failure);
}

/// The key under which a file's copy is stored. An app's file name is put in lower case, so that the copy can
/// be found from the app's name even when the folder cannot be listed.
std::string key_of(const Origin& origin, const fs::path& file) {
    return (origin.app_names.empty() ? file : file.parent_path() / lower_case(file.filename().string()))
        .string();
}

/// The keys under which the origin's copy may be stored, starting with the key of its current file.
std::vector<std::string> keys_of(const Origin& origin) {
    const fs::path file = locate(origin);
    std::vector<std::string> keys{key_of(origin, file)};
    if (std::error_code absent; !fs::exists(fs::symlink_status(file, absent))) {
        for (const std::string& name : origin.app_names) {
            keys.push_back(key_of(origin, locate({origin.file_or_preset, false, {name}})));
        }
    }
    return keys;
}

}  // namespace

LastGood::LastGood(Access access) : access_(access) {
    if (const fs::path state = platform::user_state_dir(); !state.empty()) {
        folder_ = state / "last-good";
    }
}

fs::path LastGood::copy_of(const std::string& key) const {
    return folder_.empty() ? folder_ : folder_ / fmt::format("{:016x}", std::hash<std::string>()(key));
}

std::optional<Chain> LastGood::find(const Origin& origin) const {
    for (const std::string& key : keys_of(origin)) {
        if (const auto kept = kept_.find(key); kept != kept_.end()) {
            return kept->second;
        }
        if (const Json copy = read_copy(copy_of(key));
            copy.is_array() && !copy.empty() && copy.front() == key) {
            return decoded(copy);
        }
    }
    return std::nullopt;
}

void LastGood::keep(const Origin& origin, const Chain& chain) {
    const std::string key = keys_of(origin).front();
    kept_[key] = chain;
    const Json copy = encoded(key, chain);
    if (access_ == Access::kReadAndWrite && !folder_.empty() && read_copy(copy_of(key)) != copy) {
        remove_copies_of_deleted_files();
        write_atomically(copy_of(key), copy);
    }
}

void LastGood::forget(const Origin& origin) {
    for (const std::string& key : keys_of(origin)) {
        kept_.erase(key);
        if (std::error_code absent; access_ == Access::kReadAndWrite) {
            fs::remove(copy_of(key), absent);
        }
    }
}

void LastGood::remove_copies_of_deleted_files() const {
    std::error_code failure;
    std::vector<FileState> unwatched;
    for (fs::directory_iterator entry(folder_, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        const std::optional<Chain> chain = decoded(read_copy(entry->path()));
        if (std::error_code gone; chain && read_watched(chain->back().name, unwatched).is_absent()) {
            fs::remove(entry->path(), gone);
        }
    }
}

}  // namespace barehand::settings
