package dreamlog.pipeline.sources.chats;

import dreamlog.pipeline.home.ForeignDb;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Finds the few rows of {@code state.db} that may pass a sieve. SQLite joins a page of them, which costs a sixth of fetching each. */
final class RowSifter {
    private static final int PAGE_ROWS = 1000;

    /** A longer row is not joined, and always handed on. */
    private static final int JOINED_BYTES = 4096;

    /** It occurs in no UTF-8. */
    private static final byte SEPARATOR = (byte) 0xff;

    private RowSifter() {}

    /** Structured content starts with a NUL, and may have its letters escaped. */
    static boolean passes(byte[] content, Predicate<byte[]> sieve) {
        return content.length == 0 || content[0] == 0 || sieve.test(content);
    }

    /** Hands on the ids of at least those rows that meet a condition and pass. */
    static void sift(ForeignDb db, String condition, Predicate<byte[]> sieve, LongConsumer rows) {
        // A stretch of ids, since a subquery with a limit would copy each row once more.
        String sql = "SELECT group_concat(id), CAST(group_concat(CASE WHEN octet_length(content) <= " + JOINED_BYTES
                + " THEN content ELSE x'00' END, x'ff') AS BLOB) FROM messages NOT INDEXED WHERE id >= ?1 AND id < ?1 + "
                + PAGE_ROWS
                + " AND octet_length(content) > 0 AND (" + condition + ") HAVING count(*) > 0";
        String next = "SELECT min(id) FROM messages WHERE id > ?";
        for (long first = db.number(next, 0);
                first > 0;
                first = db.number(next, first + Math.min(PAGE_ROWS - 1, Long.MAX_VALUE - first))) {
            db.rows(sql, row -> passing(row.getString(1).split(",", -1), row.getBytes(2), sieve), first)
                    .forEach(passed -> passed.forEach(rows::accept));
        }
    }

    private static List<Long> passing(String[] ids, byte[] joined, Predicate<byte[]> sieve) {
        List<Long> passed = new ArrayList<>();
        int start = 0;
        for (String id : ids) {
            int end = start;
            while (end < joined.length && joined[end] != SEPARATOR) {
                end++;
            }
            if (passes(Arrays.copyOfRange(joined, start, end), sieve)) {
                passed.add(Long.valueOf(id));
            }
            start = end + 1;
        }
        // Bytes are left over if a row is not UTF-8 and holds the separator. Then no piece is known to be its row's.
        return start > joined.length
                ? passed
                : Arrays.stream(ids).map(Long::valueOf).toList();
    }
}
