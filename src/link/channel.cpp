#include "link/channel.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <sstream>

#include "platform/files.h"
#include "platform/system.h"

namespace barehand::link {
namespace {

namespace fs = std::filesystem;

/// Each report overwrites the last in place, which spares the disk. The checksum detects a torn read.
struct ReportHeader {
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
};

constexpr std::uint64_t kLargestReportBytes = 64 << 20;
constexpr std::uintmax_t kLargestStatusBytes = 4 << 20;

/// FNV-1a. std::hash differs between a 32-bit app's layer and the command.
std::uint64_t checksum_of(std::string_view bytes) {
    std::uint64_t sum = 14695981039346656037U;
    for (const char byte : bytes) {
        sum = (sum ^ static_cast<unsigned char>(byte)) * 1099511628211U;
    }
    return sum;
}

/// Makes an empty file unless the name is taken. The mode is set outright, as a umask may take from it.
std::error_code make_private_file(const fs::path& path) {
    std::error_code failure;
    if (platform::create_new_file(path)) {
        fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, failure);
    } else if (errno != EEXIST) {
        failure.assign(errno, std::generic_category());
    }
    return failure;
}

void make_private_folder(const fs::path& folder) {
    if (const std::error_code failure = platform::create_folders(folder)) {
        throw std::system_error(failure, "cannot make " + folder.string());
    }
    fs::permissions(folder, fs::perms::owner_all);
}

}  // namespace

fs::path channels_dir(const fs::path& state_dir) { return state_dir / "apps"; }

Channel::Channel(fs::path folder)
    : folder_(std::move(folder)),
      request_files_{folder_ / "watch-request", folder_ / "record-request"},
      report_file_(folder_ / "report"),
      status_file_(folder_ / "status.json") {}

Channel Channel::create() {
    const fs::path state_dir = platform::user_state_dir();
    if (state_dir.empty()) {
        throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory),
                                "this user has no home folder");
    }
    // Absolute, since the app may change its working folder.
    const fs::path parent = channels_dir(fs::absolute(state_dir));
    make_private_folder(parent.parent_path());
    make_private_folder(parent);
    fs::path folder;
    do {
        folder = parent / fmt::format("{:06x}", std::random_device()() & 0xffffffU);
    } while (!fs::create_directory(folder));

    Channel channel(folder);
    channel.create_files();
    return channel;
}

void Channel::create_files() const {
    for (const fs::path& folder : {folder_.parent_path().parent_path(), folder_.parent_path(), folder_}) {
        make_private_folder(folder);
    }
    for (const fs::path& file : {lock_file(), report_file_, steps_file()}) {
        if (const std::error_code failure = make_private_file(file)) {
            throw std::system_error(failure, "cannot write " + file.string());
        }
    }
}

std::optional<std::uintmax_t> Channel::status_bytes() const {
    // This also fails for anything but a regular file.
    std::error_code failure;
    const std::uintmax_t bytes = fs::file_size(status_file_, failure);
    return failure ? std::nullopt : std::optional(bytes);
}

bool Channel::is_open() const { return platform::is_locked(lock_file()); }

std::optional<Status> Channel::read_status() const {
    if (const auto bytes = status_bytes(); !bytes || *bytes > kLargestStatusBytes) {
        return std::nullopt;
    }
    std::ostringstream text;
    text << std::ifstream(status_file(), std::ios::binary).rdbuf();
    return parse_status(text.view());
}

bool Channel::write_status(const Status& status) const {
    const fs::path draft = folder_ / "status.new";
    std::error_code failure = make_private_file(draft);
    if (failure || !(std::ofstream(draft, std::ios::binary) << to_json_text(status) << std::flush)) {
        return false;
    }
    fs::rename(draft, status_file(), failure);
    return !failure;
}

void Channel::renew(Request request) const {
    std::error_code not_renewed;
    fs::last_write_time(file_of(request), fs::file_time_type::clock::now(), not_renewed);
    if (!not_renewed) {
        return;
    }
    // There is no request yet, or it belongs to another user, such as root.
    withdraw(request);
    if (const std::error_code failure = make_private_file(file_of(request)); failure && is_open()) {
        throw std::system_error(failure, "cannot write " + file_of(request).string());
    }
}

void Channel::withdraw(Request request) const {
    std::error_code ignored;
    fs::remove(file_of(request), ignored);
}

bool Channel::is_requested(Request request) const {
    constexpr std::chrono::seconds kLifetime(5);
    std::error_code absent;
    const auto renewed_at = fs::last_write_time(file_of(request), absent);
    return !absent && std::chrono::abs(fs::file_time_type::clock::now() - renewed_at) < kLifetime;
}

void Channel::post(const Report& report) const {
    std::ostringstream encoded;
    write(encoded, report);
    const ReportHeader header{encoded.view().size(), checksum_of(encoded.view())};
    // With std::ios::in, the file is neither created nor truncated.
    std::fstream file(report_file_, std::ios::in | std::ios::out | std::ios::binary);
    file.write(reinterpret_cast<const char*>(&header), sizeof header) << encoded.view();
}

std::optional<Report> Channel::latest_report() const {
    std::ifstream file(report_file_, std::ios::binary);
    ReportHeader header;
    if (!file.read(reinterpret_cast<char*>(&header), sizeof header) || header.size > kLargestReportBytes) {
        return std::nullopt;
    }
    std::string bytes(header.size, '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(bytes.size())) ||
        checksum_of(bytes) != header.checksum) {
        return std::nullopt;
    }
    std::istringstream encoded(std::move(bytes));
    return read_report(encoded);
}

}  // namespace barehand::link
