import type { ReactNode } from 'react';
import type { PartProps } from '../../change/domains';
import { Conflicts } from './conflicts';
import { detailsOf } from './details';
import { NewFiles } from './new-files';

/** What the user decides file by file. */
export function Choices({ preview, request, amend }: PartProps): ReactNode {
  const { newFiles = [], conflicts = [] } = detailsOf(preview);
  switch (request.kind) {
    case 'checkpoint.create':
      return newFiles.length > 0 && <NewFiles files={newFiles} request={request} onChange={amend} />;
    case 'checkpoint.revert':
    case 'checkpoint.pick':
    case 'work.return':
    case 'undo':
      return (
        conflicts.length > 0 && (
          <Conflicts
            conflicts={conflicts}
            other={request.kind}
            resolutions={request.resolutions}
            onChange={(resolutions, how) => amend({ ...request, resolutions }, how)}
          />
        )
      );
    default:
      return null;
  }
}
