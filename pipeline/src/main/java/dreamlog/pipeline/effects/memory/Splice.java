package dreamlog.pipeline.effects.memory;

import dreamlog.projections.text.Claims;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The claims in which two versions of an entry differ. A Markdown file is a single entry, so many edits meet in it. An empty version is no entry. */
record Splice(String from, String to) {
    /** The same change to another version; empty if that differs in the same place. */
    Optional<String> onto(String other) {
        if (other.equals(from)) {
            return Optional.of(to);
        }
        List<String> old = wordsOf(from);
        List<String> wanted = wordsOf(to);
        int shorter = Math.min(old.size(), wanted.size());
        int start = 0;
        while (start < shorter && old.get(start).equals(wanted.get(start))) {
            start++;
        }
        int rest = 0;
        while (rest < shorter - start && old.get(old.size() - 1 - rest).equals(wanted.get(wanted.size() - 1 - rest))) {
            rest++;
        }
        // What is only added holds on to a neighbour.
        if (start + rest == old.size() && start > 0) {
            start--;
        } else if (start + rest == old.size() && rest > 0) {
            rest--;
        }
        List<String> going = old.subList(start, old.size() - rest);
        List<String> there = wordsOf(other);
        int at = Collections.indexOfSubList(there, going);
        // Bullets under two headings may be equal, and then only an untouched beginning tells them apart.
        if (at != Collections.lastIndexOfSubList(there, going)) {
            at = Collections.indexOfSubList(there, old.subList(0, old.size() - rest)) == 0 ? start : -1;
        }
        if (at < 0 || going.isEmpty()) {
            return Optional.empty();
        }
        int end = wanted.size() - rest;
        return Optional.of(Claims.edited(
                        other,
                        stretch(other, at, at + going.size()),
                        start == end ? null : stretch(to, start, end).of(to))
                .strip());
    }

    private static Claims.Claim stretch(String entry, int first, int end) {
        List<Claims.Claim> claims = Claims.of(entry);
        return new Claims.Claim(claims.get(first).start(), claims.get(end - 1).end());
    }

    /** Without their full stops, which move as a neighbour goes. */
    static List<String> wordsOf(String entry) {
        return Claims.of(entry).stream()
                .map(claim -> claim.of(entry).replaceFirst("[.。]$", ""))
                .toList();
    }
}
