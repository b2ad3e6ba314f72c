// Text to and from files.

/** More than a browser stores for a page, even in UTF-16. */
const MOST_BYTES = 24 << 20;

/** A `FileReader` knows UTF-16 by its first bytes, as `File.text` does not. */
export function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) throw new Error("it is too large to be a record or an export");
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export function exportText(text: string, id: string, ending = "txt"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = `zombie-dice-${id}.${ending}`;
  link.click();
}
