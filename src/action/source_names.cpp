#include "action/source_names.h"

namespace barehand {
namespace {

void append_words(std::string& name, std::string_view words) {
    for (const std::string_view vendor : {"_ext", "_fb", "_meta"}) {
        words.remove_suffix(words.ends_with(vendor) ? vendor.size() : 0);
    }
    name += name.empty() ? "" : " ";
    bool starts_word = true;
    for (const char letter : words) {
        const bool capitalise = starts_word && letter >= 'a' && letter <= 'z';
        name += letter == '_' ? ' ' : capitalise ? static_cast<char>(letter - 'a' + 'A') : letter;
        starts_word = letter == '_';
    }
}

}  // namespace

std::string source_name(const Profile& profile, const HandPath& path, const NameParts& parts) {
    std::string name;
    if (parts.hand) {
        append_words(name, name_of(path.side));
        append_words(name, "hand");
    }
    if (parts.profile) {
        append_words(name, profile.title);
    }
    if (parts.component) {
        append_words(name, path.identifier);
        if (!path.component.empty() && path.component != "click" && path.component != "value") {
            append_words(name, path.component);
        }
    }
    return name;
}

}  // namespace barehand
