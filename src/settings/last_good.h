#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "settings/document.h"
#include "settings/origins.h"

namespace barehand::settings {

/// A cache of what each file, with all that it extends, held when it last loaded without error. Copies in the
/// state folder preserve it across restarts.
class LastGood {
public:
    enum class Access { kRead, kReadAndWrite };

    explicit LastGood(Access access);

    [[nodiscard]] std::optional<Chain> find(const Origin& origin) const;
    /// If the copy cannot be written to disk, it is still kept in memory for this object's lifetime.
    void keep(const Origin& origin, const Chain& chain);
    void forget(const Origin& origin);

private:
    [[nodiscard]] std::filesystem::path copy_of(const std::string& key) const;
    void remove_copies_of_deleted_files() const;

    Access access_;
    std::filesystem::path folder_;  // Empty if the user has no state folder.
    std::map<std::string, Chain> kept_;
};

}  // namespace barehand::settings
