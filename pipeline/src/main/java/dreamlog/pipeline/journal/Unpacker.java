package dreamlog.pipeline.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dreamlog.events.EventJson;
import dreamlog.pipeline.journal.Packed.Kind;
import dreamlog.pipeline.journal.Packed.Part;
import dreamlog.pipeline.journal.Packed.Shape;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the {@link Packed} form. It makes only plain data of ours. */
final class Unpacker {
    private static final Kind[] KINDS = Kind.values();
    private static final Part[] PARTS = Part.values();

    private final byte[] bytes;
    private final List<Object> nodes = new ArrayList<>();
    private int at;

    private Unpacker(byte[] bytes, int from) {
        this.bytes = bytes;
        at = from;
    }

    /** The bytes must be whole. It fails if a type is not as it was when they were written. */
    static Object unpack(byte[] bytes, int from, int to) throws IOException, ReflectiveOperationException {
        Unpacker unpacker = new Unpacker(bytes, from);
        while (unpacker.at < to) {
            unpacker.nodes.add(unpacker.node());
        }
        return unpacker.nodes.get(unpacker.nodes.size() - 1);
    }

    private Object node() throws IOException, ReflectiveOperationException {
        Kind kind = KINDS[bytes[at++]];
        int size = (int) number();
        return switch (kind) {
            case STRING -> {
                at += size;
                yield new String(bytes, at - size, size, UTF_8);
            }
            case SHAPE -> shape(parts(size));
            case OBJECT -> ((Shape) requireNonNull(part())).make(parts(size - 1));
            case JSON -> EventJson.mapper().readTree((String) part());
            case LIST -> fill(new ArrayList<>(size), size);
            case SET -> fill(new LinkedHashSet<>(), size);
            case SORTED_SET -> fill(new TreeSet<>(), size);
            case MAP -> fill(new LinkedHashMap<>(size), size);
            case SORTED_MAP -> fill(new TreeMap<>(), size);
        };
    }

    private static Shape shape(@Nullable Object[] signature) throws ReflectiveOperationException {
        String name = String.valueOf(signature[0]);
        Shape shape = name.startsWith("dreamlog.") ? new Shape(Class.forName(name)) : null;
        if (shape == null || !shape.signature().equals(Arrays.asList(signature))) {
            throw new ClassNotFoundException(name);
        }
        return shape;
    }

    private Object fill(Collection<@Nullable Object> collection, int size) {
        for (int i = 0; i < size; i++) {
            collection.add(part());
        }
        return collection;
    }

    private Object fill(Map<@Nullable Object, @Nullable Object> map, int size) {
        for (int i = 0; i < size; i += 2) {
            map.put(part(), part());
        }
        return map;
    }

    private @Nullable Object[] parts(int size) {
        @Nullable Object[] parts = new Object[size];
        for (int i = 0; i < size; i++) {
            parts[i] = part();
        }
        return parts;
    }

    private @Nullable Object part() {
        Part part = PARTS[bytes[at++]];
        long number = number();
        return switch (part) {
            case NULL -> null;
            case BOOLEAN -> Boolean.valueOf(number == 1);
            case INTEGER -> Integer.valueOf((int) number);
            case LONG -> Long.valueOf(number);
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(number));
            case INSTANT -> Instant.ofEpochMilli(number);
            case DATE -> LocalDate.ofEpochDay(number);
            case NODE -> nodes.get((int) number);
        };
    }

    private long number() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[at++];
            number |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }
}
