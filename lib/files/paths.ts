import path from 'node:path';

// Stored and displayed paths are relative, with forward slashes; the root itself is ''.

export function relativeTo(root: string, absolute: string): string {
  const relative = absolute.startsWith(root + path.sep)
    ? absolute.slice(root.length + 1)
    : path.relative(root, absolute);
  return relative.replaceAll(path.sep, '/');
}

export function joinPath(...parts: string[]): string {
  return parts.filter(Boolean).join('/');
}

export function parentOf(file: string): string {
  return file.slice(0, Math.max(file.lastIndexOf('/'), 0));
}

export function baseName(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1);
}

/** The folders above a relative path, nearest first, ending with the root. */
export function ancestorsOf(file: string): string[] {
  const parent = parentOf(file);
  return parent ? [parent, ...ancestorsOf(parent)] : [''];
}

export function isUnder(folder: string, file: string): boolean {
  return folder === '' || file === folder || file.startsWith(`${folder}/`);
}

export function stripFolder(folder: string, file: string): string {
  return folder === '' ? file : file.slice(folder.length + 1);
}

/** For absolute paths. A folder is inside itself. */
export function isInside(root: string, absolute: string): boolean {
  return absolute === root || absolute.startsWith(root.endsWith(path.sep) ? root : root + path.sep);
}

const UNSAFE_CHARACTERS = /[/\0\uFFFD]/;
/** What Windows cannot store, or takes for a device or for another name. */
const NOT_ON_WINDOWS = /[\\:<>"|?*]|[^ -\uFFFF]|[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)/i;
/** HFS+ leaves these out when it compares names. */
const INVISIBLE = /[\u200C-\u200F\u202A-\u202E\u206A-\u206F\uFEFF]/g;

/** Whether a name from an untrusted file is one path segment that leads neither up nor into a repository's insides. */
export function isSafeName(name: string): boolean {
  return (
    !/^(\.{0,2}|\.git[. ]*|git~\d)$/i.test(name.replace(INVISIBLE, '')) &&
    !UNSAFE_CHARACTERS.test(name) &&
    (path.sep === '/' ? Buffer.byteLength(name) <= 255 : name.length <= 255 && !NOT_ON_WINDOWS.test(name))
  );
}

export function isSafePath(file: string): boolean {
  return file.split('/').every(isSafeName);
}
