package dreamlog.pipeline.sources.exports;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The turns of a conversation as a tree, in which an edit or a regeneration adds a sibling. */
final class Branches {
    /** How far up a leaf without a time looks for one. */
    private static final int ANCESTORS = 50;

    private record Node(String parent, @Nullable Turn turn) {}

    private final Map<String, Node> nodes = new LinkedHashMap<>();

    /** A parent that is not in the tree makes a root. */
    void add(String id, String parent, @Nullable Turn turn) {
        nodes.put(id, new Node(parent, turn));
    }

    /** The branch that ends in a node or, if there is no such node, in the newest leaf. */
    Conversation endingIn(String last, String account, @Nullable Instant began, @Nullable Skip caveat) {
        Map<String, Node> others = new LinkedHashMap<>(nodes);
        List<Turn> turns = new ArrayList<>();
        // Each node is taken out as it is passed, which ends a cycle.
        for (Node node = others.remove(nodes.containsKey(last) ? last : newestLeaf());
                node != null;
                node = others.remove(node.parent())) {
            Optional.ofNullable(node.turn()).ifPresent(turns::add);
        }
        Collections.reverse(turns);
        List<Turn> editedAway = others.values().stream()
                .flatMap(node -> Stream.ofNullable(node.turn()))
                .toList();
        return new Conversation(account, began, turns, editedAway, caveat);
    }

    private String newestLeaf() {
        Set<String> parents = nodes.values().stream().map(Node::parent).collect(Collectors.toSet());
        boolean onlyCycles = parents.containsAll(nodes.keySet());
        return nodes.keySet().stream()
                .filter(id -> onlyCycles || !parents.contains(id))
                .reduce((one, later) -> timeOf(one).isAfter(timeOf(later)) ? one : later)
                .orElse("");
    }

    private Instant timeOf(String id) {
        return Stream.iterate(nodes.get(id), Objects::nonNull, node -> nodes.get(node.parent()))
                .limit(ANCESTORS)
                .flatMap(node -> Optional.ofNullable(node.turn()).map(Turn::at).stream())
                .findFirst()
                .orElse(Instant.MIN);
    }
}
