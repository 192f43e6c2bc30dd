/** On Linux and the like, one of these is set when there is somewhere to show a page. */
const DESKTOP_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'WSL_DISTRO_NAME', 'BROWSER'];

/** Shows `url` in the user's browser, where there is one. */
export async function openBrowser(url: string): Promise<void> {
  const { platform, env } = process;
  const hasDesktop = platform === 'darwin' || platform === 'win32' || DESKTOP_VARIABLES.some((name) => env[name]);
  if (!hasDesktop) return;
  const giveUp = (): void => console.error('note: could not start a browser; open the address yourself');
  try {
    const { default: open } = await import('open');
    (await open(url)).once('error', giveUp);
  } catch {
    giveUp();
  }
}
