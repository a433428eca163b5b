package dreamlog.pipeline.sources.exports;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dreamlog.events.Failure;
import dreamlog.projections.text.Excerpts;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Opens the wanted JSON files of a ZIP or a folder, or one by itself. Nothing is unpacked to disk. */
final class ExportFiles {
    private static final long MOST_BYTES = 8L << 30;
    private static final long MOST_BYTES_A_RECORD = 256L << 20;
    private static final int MOST_ENTRIES = 500_000;
    private static final int MOST_ZIPS_DEEP = 3;

    /** One round of compression never gives more, so only an archive that is built to swell does. */
    private static final int MOST_SWELLING = 1100;

    /** The archives of documents, logins and uploads, and the notes that macOS leaves beside each file. */
    private static final Pattern CLOSED =
            Pattern.compile("(?is)(.*/)?(projects|design_chats|frames|feedback|light_metadata|files?[-_]|\\._)[^/]*");

    private static final String AGAIN = " Download the export again.";

    interface Contents {
        /** It must say when each record ends, since one may be only so long. */
        void read(InputStream json, Runnable recordEnded) throws IOException;
    }

    private final Predicate<String> wanted;
    private final Contents contents;
    private final DoubleConsumer progress;
    private String place = "";
    private long room;
    private long sinceLastRecord;
    private long entries;
    private int opened;

    /** @param progress is told the share that has been read */
    ExportFiles(Predicate<String> wanted, Contents contents, DoubleConsumer progress) {
        this.wanted = wanted;
        this.contents = contents;
        this.progress = progress;
    }

    /** Returns how many JSON files it read. */
    int read(Path given) {
        try {
            List<Path> files = Files.isDirectory(given) ? filesIn(given) : List.of(given);
            for (int i = 0; i < files.size(); i++) {
                int before = i;
                readFile(files.get(i), share -> progress.accept((before + share) / files.size()));
            }
            return opened;
        } catch (StreamConstraintsException e) {
            throw new Failure(place + " nests more than " + JsonRecords.MOST_NESTING + " deep, or holds a text of over "
                    + JsonRecords.LONGEST_STRING / 1_000_000
                    + " million characters. No export does. Check that it is the right file.");
        } catch (JsonProcessingException e) {
            // Jackson's own message would quote the text.
            JsonLocation at = e.getLocation();
            String message = String.valueOf(e.getOriginalMessage());
            String cause = message.contains("end-of-input")
                    ? "the JSON is cut off"
                    : message.contains("UTF-8") ? "this is not UTF-8" : "this is not valid JSON";
            throw new Failure(place + (at == null ? "" : ", line " + at.getLineNr() + ", column " + at.getColumnNr())
                    + ": " + cause + "." + AGAIN);
        } catch (CharConversionException e) {
            throw new Failure(place + " is not UTF-8." + AGAIN);
        } catch (ZipException | EOFException e) {
            throw new Failure(place + faultOfZip(String.valueOf(e.getMessage())));
        } catch (IOException e) {
            throw Failure.ofFile("read", given, e);
        } catch (UncheckedIOException e) {
            throw Failure.ofFile("read", given, requireNonNull(e.getCause()));
        }
    }

    private static String faultOfZip(String message) {
        if (message.contains("encrypted")) {
            return " is an encrypted ZIP. Unpack it with its password, and import the folder.";
        }
        return message.contains("compression method") || message.contains("only DEFLATED")
                ? " is packed by a method that Dreamlog cannot read. Unpack it, and import the folder."
                : " is a damaged or incomplete ZIP." + AGAIN;
    }

    private List<Path> filesIn(Path folder) throws IOException {
        // The folder itself may be a link, but none inside it is followed.
        try (Stream<Path> tree = Files.walk(folder.toRealPath())) {
            return tree.filter(file -> needed(file.toString()) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .sorted()
                    .toList();
        }
    }

    private boolean needed(String name) {
        String path = name.replace('\\', '/');
        return zipped(path) ? !CLOSED.matcher(path).matches() : wanted.test(path);
    }

    private static boolean zipped(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    private void readFile(Path file, DoubleConsumer shares) throws IOException {
        place = file.toString();
        long size = Files.size(file);
        room = Math.min(MOST_BYTES, Math.max(MOST_BYTES_A_RECORD, size * MOST_SWELLING));
        if (FileKind.of(file) == FileKind.ZIP || zipped(place)) {
            readZip(file, shares);
        } else {
            requireRoom(size);
            try (InputStream in = Files.newInputStream(file)) {
                json(counted(in, new Share(size, shares)));
            }
        }
    }

    /** Only plain names matter, and Latin-1 takes any other without a fault. */
    private void readZip(Path file, DoubleConsumer shares) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            countEntries(zip.size());
            List<? extends ZipEntry> chosen = zip.stream()
                    .filter(entry -> needed(entry.getName()))
                    .sorted(Comparator.comparing(ZipEntry::getName))
                    .toList();
            long size = chosen.stream()
                    .mapToLong(entry -> Math.min(entry.getSize(), MOST_BYTES + 1))
                    .sum();
            requireRoom(size);
            Share share = new Share(size, shares);
            for (ZipEntry entry : chosen) {
                // A ZipFile compares no checksum by itself.
                try (CheckedInputStream in =
                        new CheckedInputStream(counted(zip.getInputStream(entry), share), new CRC32())) {
                    readEntry(entry, in, 1);
                    in.transferTo(OutputStream.nullOutputStream());
                    if (in.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException("wrong checksum");
                    }
                }
            }
        }
    }

    private void readEntry(ZipEntry entry, InputStream in, int depth) throws IOException {
        String outer = place;
        place = outer + ", in " + Excerpts.shortened(Excerpts.oneLine(entry.getName()), 80);
        if (!zipped(entry.getName())) {
            json(in);
        } else if (depth == MOST_ZIPS_DEEP) {
            throw new Failure(outer + " has ZIPs within ZIPs, over the limit of " + MOST_ZIPS_DEEP
                    + " deep. Unpack it, and import what is inside.");
        } else {
            readInnerZip(in, depth + 1);
        }
        place = outer;
    }

    private void readInnerZip(InputStream packed, int depth) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(
                new BufferedInputStream(CloseShieldInputStream.wrap(packed), 1 << 16), StandardCharsets.ISO_8859_1)) {
            ZipEntry entry = next(zip);
            if (entry == null) {
                throw new ZipException("no entry");
            }
            for (; entry != null; entry = next(zip)) {
                countEntries(1);
                InputStream in = counted(zip, this::spend);
                if (needed(entry.getName())) {
                    readEntry(entry, in, depth);
                }
                // A stream has no index, so what is left closed must still be passed through.
                in.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    private static @Nullable ZipEntry next(ZipInputStream zip) throws IOException {
        try {
            return zip.getNextEntry();
        } catch (IllegalArgumentException e) {
            // So the JDK reports a damaged name.
            throw new ZipException("damaged name");
        }
    }

    private void json(InputStream in) throws IOException {
        opened++;
        sinceLastRecord = 0;
        contents.read(
                counted(in, bytes -> {
                    sinceLastRecord += bytes;
                    if (sinceLastRecord > MOST_BYTES_A_RECORD) {
                        throw new Failure(place + " has a single record over the limit of "
                                + (MOST_BYTES_A_RECORD >> 20) + " MiB. Check that it is the right file.");
                    }
                }),
                () -> sinceLastRecord = 0);
    }

    private void countEntries(int more) {
        entries += more;
        if (entries > MOST_ENTRIES) {
            throw new Failure(String.format(
                    Locale.ROOT,
                    "%s holds more than the limit of %,d files. Unpack it, and import the conversations alone.",
                    place,
                    MOST_ENTRIES));
        }
    }

    private void requireRoom(long bytes) {
        if (bytes > room) {
            throw new Failure(
                    place + " unpacks to more than the limit of " + (MOST_BYTES >> 30) + " GiB, or of " + MOST_SWELLING
                            + " times its own size. Check that it is the right file, or import its parts one by one.");
        }
    }

    private void spend(long bytes) {
        requireRoom(bytes);
        room -= bytes;
    }

    private final class Share implements LongConsumer {
        private final long total;
        private final DoubleConsumer shares;
        private long done;

        Share(long total, DoubleConsumer shares) {
            this.total = total;
            this.shares = shares;
        }

        @Override
        public void accept(long bytes) {
            spend(bytes);
            done += bytes;
            shares.accept(Math.min(1, done / (total + 1.0)));
        }
    }

    private static InputStream counted(InputStream in, LongConsumer bytes) {
        return new ProxyInputStream(in) {
            @Override
            protected void afterRead(int count) {
                bytes.accept(Math.max(0, count));
            }
        };
    }
}
