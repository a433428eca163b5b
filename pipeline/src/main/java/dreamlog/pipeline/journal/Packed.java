package dreamlog.pipeline.journal;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dreamlog.projections.fold.Stored;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form in which a checkpoint holds the ledger: a sequence of nodes, each of which refers only to earlier ones, and the last of
 * which is the whole. Equal values that cannot change are stored once, and so are one object when read. A year's ledger names the
 * same few chats, labels and reasons tens of thousands of times, and as JSON it was a third of every command's time.
 *
 * <p>A node is its {@link Kind}, a number and its parts. A part is a {@link Part} with a number.
 */
final class Packed {
    private Packed() {}

    enum Kind {
        /** The number is a length, and UTF-8 follows. */
        STRING,
        /** From here on the number counts the parts. */
        SHAPE,
        OBJECT,
        JSON,
        LIST,
        SET,
        SORTED_SET,
        MAP,
        SORTED_MAP
    }

    enum Part {
        NULL,
        BOOLEAN,
        INTEGER,
        LONG,
        DOUBLE,
        INSTANT,
        DATE,
        NODE
    }

    /** A record, an enum or a {@link Stored} part of the ledger, and how to take it apart and make it again. */
    static final class Shape {
        private final Class<?> type;
        private final List<Field> fields = new ArrayList<>();
        private final @Nullable Constructor<?> constructor;
        private final Map<String, Object> constants = new HashMap<>();

        Shape(Class<?> type) throws ReflectiveOperationException {
            this.type = type;
            if (type.isEnum()) {
                constructor = null;
                Stream.of(type.getEnumConstants()).forEach(one -> constants.put(((Enum<?>) one).name(), one));
                return;
            }
            if (type.isRecord()) {
                for (RecordComponent component : type.getRecordComponents()) {
                    fields.add(type.getDeclaredField(component.getName()));
                }
                constructor = type.getDeclaredConstructor(
                        fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            } else if (type.isAnnotationPresent(Stored.class)) {
                Stream.of(type.getDeclaredFields())
                        .filter(field -> !Modifier.isStatic(field.getModifiers())
                                && !field.isAnnotationPresent(JsonIgnore.class))
                        .forEach(fields::add);
                constructor = type.getDeclaredConstructor();
            } else {
                throw new InstantiationException(type.getName() + " is not plain data");
            }
            constructor.setAccessible(true);
            fields.forEach(field -> field.setAccessible(true));
        }

        /** Its name and its fields, so that another release's is never taken for it. */
        List<String> signature() {
            List<String> signature = new ArrayList<>(List.of(type.getName()));
            for (Field field : fields) {
                signature.add(field.getName());
                signature.add(field.getType().getName());
            }
            return signature;
        }

        boolean mutable() {
            return constructor != null && !type.isRecord();
        }

        List<@Nullable Object> partsOf(Object value) throws IllegalAccessException {
            List<@Nullable Object> parts = new ArrayList<>();
            if (value instanceof Enum<?> constant) {
                parts.add(constant.name());
            }
            for (Field field : fields) {
                parts.add(field.get(value));
            }
            return parts;
        }

        Object make(@Nullable Object[] parts) throws ReflectiveOperationException {
            if (constructor == null) {
                return Optional.ofNullable(constants.get(parts[0])).orElseThrow(NoSuchFieldException::new);
            }
            if (type.isRecord()) {
                return constructor.newInstance(parts);
            }
            Object made = constructor.newInstance();
            for (int i = 0; i < parts.length; i++) {
                fields.get(i).set(made, parts[i]);
            }
            return made;
        }
    }
}
