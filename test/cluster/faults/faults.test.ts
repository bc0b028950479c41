import { planeForFile } from '../../support/plane-for-file';
import { describeChecks } from './checks';
import { describeFates } from './fates';
import { describeNarrowRights } from './narrow-rights';
import { describeOtherPeople } from './other-people';
import { describeOutages } from './outages';
import { describeRequests } from './requests';
import { describeWatches } from './watches';

// A control plane is costly, so these subjects share one.
const plane = planeForFile();

describeChecks(plane);
describeWatches(plane);
describeRequests(plane);
describeOtherPeople(plane);
describeFates(plane);
describeNarrowRights(plane);
describeOutages(plane);
