#include "settings/managed_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "platform/files.h"
#include "platform/system.h"
#include "settings/file_state.h"

namespace barehand::settings {
namespace {

FileState read_small_file(const std::filesystem::path& path) {
    std::vector<FileState> unwatched;
    return read_watched(path, unwatched);
}

/// A 32-bit FNV-1a hash. Line ends are skipped, since copying between systems may change them.
std::string checksum_of(std::string_view text) {
    std::uint32_t sum = 2166136261U;
    for (const char letter : text) {
        if (letter != '\r' && letter != '\n') {
            sum = (sum ^ static_cast<unsigned char>(letter)) * 16777619U;
        }
    }
    return fmt::format("{:08x}", sum);
}

std::string first_line_for(const std::string& command, std::string_view body) {
    return fmt::format("// Written by barehand {}. Put your own changes in config.json. Checksum {}", command,
                       checksum_of(body));
}

/// Formats JSON with indentation. An object without nested objects stays on one line, and so do a template's
/// 45 numbers.
std::string formatted(const nlohmann::json& json, std::size_t indent = 0) {
    const auto is_object = [](const nlohmann::json& member) { return member.is_object(); };
    if (!json.is_object() || std::none_of(json.begin(), json.end(), is_object)) {
        return json.dump();
    }
    std::string text;
    for (const auto& member : json.items()) {
        text += fmt::format("{}\n{:{}}{}: {}", text.empty() ? "{" : ",", "", indent + 2,
                            nlohmann::json(member.key()).dump(), formatted(member.value(), indent + 2));
    }
    return text + "\n" + std::string(indent, ' ') + "}";
}

void check_writing(const std::filesystem::path& path, const std::error_code& failure) {
    if (failure) {
        platform::refuse_output(path, failure);
    }
}

void create_folder_for(const std::filesystem::path& path) {
    check_writing(path, platform::create_folders(std::filesystem::absolute(path).parent_path()));
}

/// Runs `work` under a lock. The lock is on the file's real folder, because the file itself gets replaced and
/// may not exist yet.
void with_lock_on(const std::filesystem::path& path, const std::function<void()>& work) {
    create_folder_for(path);
    const platform::FileLock lock(platform::real_folder_of(path), platform::FileLock::IfBusy::kWait);
    check_writing(path, lock.failure());
    work();
}

}  // namespace

void write_whole_file(const std::filesystem::path& path, const std::string& text) {
    create_folder_for(path);
    platform::AtomicFile output(path, platform::IfTaken::kReplace);
    output.stream() << text;
    output.finish();
}

nlohmann::json read_json_file(const std::filesystem::path& path) {
    return nlohmann::json::parse(read_small_file(path).text, nullptr, false, true);
}

void require_config_dir() {
    if (platform::user_config_dir().empty()) {
        throw platform::FileError("there is no home folder to keep settings in");
    }
}

ManagedFile::ManagedFile(std::filesystem::path path, std::string command)
    : path_(std::move(path)), command_(std::move(command)) {
    read();
}

void ManagedFile::read() {
    json = {{"version", 1}};
    const FileState file = read_small_file(path_);
    if (file.is_absent()) {
        return;
    }
    if (file.failure) {
        throw platform::FileError(
            fmt::format("{}: cannot be read: {}", path_.string(), file.failure.message()));
    }
    const std::string_view text = file.text;
    // A power cut can leave a file blank. It holds nothing of the user's, so it is treated as absent.
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte == 0 || std::isspace(byte) != 0; })) {
        return;
    }
    const std::size_t line_end = std::min(text.find_first_of("\r\n"), text.size());
    json = nlohmann::json::parse(text, nullptr, false, true);
    if (!json.is_object() ||
        !text.substr(0, line_end).ends_with(first_line_for(command_, text.substr(line_end)))) {
        throw platform::FileError(
            fmt::format("{} holds text that barehand {} did not write, so it is left as it is; move it "
                        "away, and copy what you want to keep into config.json",
                        path_.string(), command_));
    }
}

std::string ManagedFile::text() const {
    const std::string body = formatted(json);
    return first_line_for(command_, body) + "\n" + body + "\n";
}

void ManagedFile::update(const Change& change) {
    with_lock_on(path_, [&] {
        read();
        change(json);
        write_whole_file(path_, text());
    });
}

void ManagedFile::update_keeping_previous(const Change& change) {
    with_lock_on(path_, [&] {
        read();
        const nlohmann::json before = json;
        change(json);
        // Both files are written before this one is replaced, so that a full disk loses neither.
        platform::AtomicFile output(path_, platform::IfTaken::kReplace);
        output.stream() << text();
        output.close();
        if (ManagedFile kept = previous(); json != before && kept.json != before) {
            kept.json = before;
            write_whole_file(kept.path_, kept.text());
        }
        output.finish();
    });
}

ManagedFile ManagedFile::previous() const {
    std::filesystem::path file = path_;
    return {file.replace_extension(".previous" + path_.extension().string()), command_};
}

}  // namespace barehand::settings
