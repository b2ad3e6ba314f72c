// Records to and from files.

/** The library takes no longer record. In UTF-16 it would be twice the size. */
const MOST_BYTES = 2 << 20;

/** A `FileReader` knows UTF-16 by its first bytes, as `File.text` does not. */
export function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) throw new Error("it is too large to be the record of a game");
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export function exportText(text: string, id: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = `zombie-dice-${id}.txt`;
  link.click();
}
