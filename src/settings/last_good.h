#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "settings/document.h"
#include "settings/origins.h"

namespace barehand::settings {

/// What each file, with all that it extends, held when it last loaded. Copies in the state folder carry that
/// over a restart.
class LastGood {
public:
    enum class Access { kRead, kReadAndWrite };

    explicit LastGood(Access access);

    [[nodiscard]] std::optional<Chain> find(const Origin& origin) const;
    /// A copy that cannot be written lasts as long as this object does.
    void keep(const Origin& origin, const Chain& chain);
    void forget(const Origin& origin);

private:
    [[nodiscard]] std::filesystem::path copy_of(const std::string& key) const;
    void remove_copies_of_deleted_files() const;

    Access access_;
    std::filesystem::path folder_;  // empty for a user without a home
    std::map<std::string, Chain> kept_;
};

}  // namespace barehand::settings
