package dreamlog.pipeline.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.EventJson;
import dreamlog.pipeline.journal.Packed.Kind;
import dreamlog.pipeline.journal.Packed.Part;
import dreamlog.pipeline.journal.Packed.Shape;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Writes the {@link Packed} form. */
final class Packer {
    private static final int LONGEST_PART = 11;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Map<Class<?>, Shape> shapes = new HashMap<>();
    private final Map<Shape, Integer> shapeNodes = new HashMap<>();
    private final Map<String, Integer> strings = new HashMap<>();
    private final Map<ByteBuffer, Integer> shared = new HashMap<>();
    private int nodes;

    private Packer() {}

    static byte[] pack(Record whole) {
        try {
            Packer packer = new Packer();
            packer.nodeOf(whole, true);
            return packer.out.toByteArray();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The ledger holds something that a checkpoint cannot", e);
        }
    }

    /** A collection is {@code fixed} inside a record. Any other may be changed in place, and so must stay its owner's alone. */
    private int nodeOf(Object value, boolean fixed) throws ReflectiveOperationException {
        if (value instanceof String text) {
            return strings.computeIfAbsent(text, this::string);
        } else if (value instanceof JsonNode json) {
            return node(Kind.JSON, List.of(new String(EventJson.write(json), UTF_8)), false);
        } else if (value instanceof List<?> list) {
            return node(Kind.LIST, list, fixed);
        } else if (value instanceof Set<?> set) {
            return node(set instanceof SortedSet ? Kind.SORTED_SET : Kind.SET, set, fixed);
        } else if (value instanceof Map<?, ?> map) {
            List<@Nullable Object> parts = new ArrayList<>();
            map.forEach((key, held) -> {
                parts.add(key);
                parts.add(held);
            });
            return node(map instanceof SortedMap ? Kind.SORTED_MAP : Kind.MAP, parts, fixed);
        }
        Shape shape = shapeOf(value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
        List<@Nullable Object> parts = shape.partsOf(value);
        parts.add(0, shape);
        return node(Kind.OBJECT, parts, !shape.mutable());
    }

    private Shape shapeOf(Class<?> type) throws ReflectiveOperationException {
        Shape shape = shapes.get(type);
        if (shape == null) {
            shape = new Shape(type);
            shapes.put(type, shape);
            shapeNodes.put(shape, node(Kind.SHAPE, shape.signature(), true));
        }
        return shape;
    }

    private int string(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        ByteBuffer node = ByteBuffer.allocate(LONGEST_PART + bytes.length);
        put(node, Kind.STRING, bytes.length);
        out.write(node.put(bytes).array(), 0, node.position());
        return nodes++;
    }

    private int node(Kind kind, Collection<?> parts, boolean fixed) throws ReflectiveOperationException {
        ByteBuffer node = ByteBuffer.allocate(LONGEST_PART * (parts.size() + 1));
        put(node, kind, parts.size());
        for (Object part : parts) {
            putPart(node, part, fixed);
        }
        Integer earlier = fixed ? shared.putIfAbsent(node.flip(), nodes) : null;
        if (earlier != null) {
            return earlier;
        }
        out.write(node.array(), 0, fixed ? node.limit() : node.position());
        return nodes++;
    }

    private void putPart(ByteBuffer node, @Nullable Object part, boolean fixed) throws ReflectiveOperationException {
        if (part == null) {
            put(node, Part.NULL, 0);
        } else if (part instanceof Boolean flag) {
            put(node, Part.BOOLEAN, flag ? 1 : 0);
        } else if (part instanceof Integer number) {
            put(node, Part.INTEGER, number);
        } else if (part instanceof Long number) {
            put(node, Part.LONG, number);
        } else if (part instanceof Double number) {
            put(node, Part.DOUBLE, Double.doubleToLongBits(number));
        } else if (part instanceof Instant at) {
            put(node, Part.INSTANT, at.toEpochMilli());
        } else if (part instanceof LocalDate day) {
            put(node, Part.DATE, day.toEpochDay());
        } else {
            put(
                    node,
                    Part.NODE,
                    part instanceof Shape shape ? requireNonNull(shapeNodes.get(shape)) : nodeOf(part, fixed));
        }
    }

    /** The number goes in groups of seven bits, the lowest first. */
    @SuppressWarnings("EnumOrdinal") // Only this release reads it.
    private static void put(ByteBuffer node, Enum<?> tag, long number) {
        node.put((byte) tag.ordinal());
        long rest = number;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            node.put((byte) (rest | 0x80));
        }
        node.put((byte) rest);
    }
}
